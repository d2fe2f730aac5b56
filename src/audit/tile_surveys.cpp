#include "audit/tile_surveys.hpp"

#include "audit/deck_ways.hpp"
#include "audit/lone_pieces.hpp"
#include "audit/swimming.hpp"
#include "base/fingerprint.hpp"

namespace underfoot {
namespace {

/// They take about 400 MB.
constexpr std::size_t kept_polygons = 600'000;

std::size_t polygons_of(const SurveyedTile& tile) {
  std::size_t count = 16;
  for (const Survey& survey : tile.surveys) count += survey.tile.mesh.polys.size();
  return count;
}

void add(Fingerprint& print, const Box& box) {
  print.add(box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
}

/// Of what any tile may depend on.
std::uint64_t common_fingerprint_of(const MarkList& marks, const AuditSettings& settings) {
  Fingerprint print;
  print.add(settings.compares, marks.marks.start.has_value(), marks.marks.kill_height_m, marks.play.swim_out_m);
  for (const AgentProfile& agent : settings.agents)
    print.add(agent.height_m, agent.air_jumps, agent.air_control, agent.grab_height_m, agent.swims, agent.flat_foot);
  for (const std::string& gate : settings.shut) print.add(gate);
  for (const Lock& lock : marks.play.locks)
    print.add(lock.gate, lock.door.name, lock.opened_by, lock.is_deck, lock.can_be_jumped, lock.until.has_value());
  for (const std::uint32_t hatch : marks.play.hatches) print.add(marks.first_place() + hatch);
  return print.value();
}

void add_link(Fingerprint& print, const OffMeshLink& link) {
  print.add(static_cast<int>(link.kind), link.gravity, link.is_steady);
  add(print, {link.to, link.velocity});
}

void add_walls(Fingerprint& print, std::span<const DeckWall> walls) {
  for (const DeckWall& wall : walls) {
    print.add(wall.opened_by.has_value(), wall.opened_by.value_or(0));
    add(print, {wall.low, wall.high});
  }
}

void add_volumes(Fingerprint& print, const MarkList& marks, const Rect& region) {
  const Box column{{region.min.x, -infinity, region.min.y}, {region.max.x, infinity, region.max.y}};
  for (const std::uint32_t index : marks.hurt_tree.touching(column)) add(print, marks.marks.hurt_boxes[index]);
  for (const std::uint32_t index : marks.water_tree.touching(column)) add(print, marks.play.waters[index]);
  for (const std::uint32_t index : marks.clip_tree.touching(column))
    add(print, bounds_of(marks.play.clips[index].points));
  marks.hazards->for_each_near(column, [&](std::span<const Face> volume) {
    for (const Face& face : volume) add(print, {face.plane.normal, face.polygon[0]});
  });
}

}  // namespace

std::unique_ptr<SurveyCache> SurveyCache::copy() const {
  const std::scoped_lock lock(mutex_);
  auto made = std::make_unique<SurveyCache>();
  made->tiles_ = tiles_;
  made->ages_ = ages_;
  made->polygons_ = polygons_;
  return made;
}

std::shared_ptr<const SurveyedTile> SurveyCache::find(const Cell& cell) const {
  const std::scoped_lock lock(mutex_);
  const auto found = tiles_.find(cell);
  return found != tiles_.end() ? found->second : nullptr;
}

void SurveyCache::keep(const Cell& cell, std::shared_ptr<const SurveyedTile> tile) {
  const std::scoped_lock lock(mutex_);
  ++surveyed_;
  std::shared_ptr<const SurveyedTile>& kept = tiles_[cell];
  if (!kept) ages_.push_back(cell);
  polygons_ += polygons_of(*tile) - (kept ? polygons_of(*kept) : 0);
  kept = std::move(tile);
  for (; polygons_ > kept_polygons && ages_.size() > 1; ages_.pop_front())
    polygons_ -= polygons_of(*tiles_.extract(ages_.front()).mapped());
}

std::size_t SurveyCache::surveyed() const {
  const std::scoped_lock lock(mutex_);
  return surveyed_;
}

TileSurveys::TileSurveys(const TiledLevel& own_level, const MarkList& own_marks, const AuditSettings& own_settings,
                         SurveyCache& cache, Progress& progress)
    : level(own_level),
      marks(own_marks),
      settings(own_settings),
      bodies(settings.agents.begin(), settings.agents.end()),
      cells(level.grid.covering(level.bounds.grown(-1e-3))),
      cache_(cache),
      progress_(progress),
      common_fingerprint_(common_fingerprint_of(marks, settings)) {
  require_at_most("region", static_cast<double>(cells.count()), audit_limit_tiles, "tiles",
                  "choose a smaller part with --region");
  std::vector<Rect> plans;
  plans.reserve(settings.drawn.size());
  std::map<const Mesh*, std::pair<Box, Fingerprint>> meshes;
  for (const auto& [name, mesh, transform] : settings.drawn) {
    const auto [known, is_new] = meshes.try_emplace(mesh.get());
    for (const Vec3 point : is_new ? std::span(mesh->positions) : std::span<const glm::vec3>()) {
      known->second.first.include(point);
      known->second.second.add(point.x, point.y, point.z);
    }
    auto [bounds, print] = known->second;
    print.add(name);
    add(print, {transform.origin, transform.basis[0]});
    add(print, {transform.basis[1], transform.basis[2]});
    drawn_fingerprints_.push_back(print.value());
    plans.push_back(plan_of(bounds_of(bounds, transform)));
  }
  drawn_tree_ = RectTree(plans);
}

std::vector<Box> TileSurveys::lone_pieces(std::size_t agent, const Rect& region) const {
  // The top of a rock is ground that one of two agents may gain.
  return settings.compares ? std::vector<Box>() : lone_pieces_in(level, region, bodies[agent], marks);
}

TileInput TileSurveys::input_of(const Cell& cell, std::size_t agent) const {
  const PlayerBody& body = bodies[agent];
  AgentProfile furthest = body.walker;
  furthest.jump_distance_m = body.longest_m();
  TileInput input = TileInput::of(level, cell, {furthest});
  input.is_coarse = true;
  const Rect near = input.region;
  for (const std::uint32_t index : marks.tree.touching(input.tile.grown(sight_m))) {
    if (marks.all[index].contact == Mark::Contact::seen) input.region.include(plan_of(marks.all[index].box()));
  }
  for (const TrackLeg& leg : legs_from(marks.play, input.tile)) {
    const Rect seen = input.tile.grown(sight_m);
    for (const std::uint32_t deck : leg.decks) {
      const Rect swept = plan_of(marks.play.places[deck].box()).grown(body.walker.radius_m);
      for (const Vec2& corner : {swept.min, swept.max}) input.region.include(glm::clamp(corner, seen.min, seen.max));
    }
  }
  if (input.region.size() != near.size()) {
    std::vector<OffMeshLink> links = std::move(input.contents.scene.links);
    input.contents = level.scene_in(input.region);
    input.contents.scene.links = std::move(links);
  }
  if (std::ranges::any_of(input.contents.scene.solids, &Solid::is_scattered))
    leave_out(lone_pieces(agent, input.region), input.contents.scene);
  if (body.profile.swims) add_swimming_ground(input.contents, input.region, body);
  return input;
}

std::uint64_t TileSurveys::fingerprint_of(std::span<const TileInput> inputs) const {
  Fingerprint print;
  print.add(std::to_string(common_fingerprint_));
  for (const TileInput& input : inputs) {
    print.add(std::to_string(input.fingerprint()));
    add_volumes(print, marks, input.region);
    for (const Solid& solid : input.contents.scene.solids) print.add(solid.name, solid.barrier);
    for (const std::uint32_t index : marks.tree.touching(input.region.grown(input.agents[0].radius_m))) {
      const Mark& mark = marks.all[index];
      print.add(index, static_cast<int>(mark.contact), marks.is_goal(index), marks.is_start(index),
                index < marks.first_place(), static_cast<bool>(marks.is_arrival[index]));
      add(print, mark.box());
      if (const OffMeshLink* link = marks.link_at(index)) add_link(print, *link);
      if (index >= marks.first_place()) add_walls(print, marks.play.walls_on(index - marks.first_place()));
    }
  }
  for (const TrackLeg& leg : legs_from(marks.play, inputs[0].tile)) {
    print.add(static_cast<int>(leg.move), leg.needs.has_value(), leg.needs.value_or(0),
              marks.play.places[leg.decks[0]].name);
    for (const std::uint32_t deck : leg.decks) add(print, marks.play.places[deck].box());
  }
  for (const std::uint32_t index : drawn_tree_.touching(inputs[0].region))
    print.add(std::to_string(drawn_fingerprints_[index]));
  return print.value();
}

SurveyedTile TileSurveys::survey_all(std::vector<TileInput> inputs) const {
  std::vector<const DrawnMesh*> meshes;
  for (const std::uint32_t index : drawn_tree_.touching(inputs[0].region)) meshes.push_back(&settings.drawn[index]);
  const DrawnFloors drawn(meshes, inputs[0].region);
  // A lone tile gets all the threads, and shows its own progress.
  const bool is_alone = cells.count() == 1;
  Progress unwatched;
  SurveyedTile tile{.surveys = std::vector<Survey>(bodies.size() * (marks.marks.start ? 2 : 1))};
  for (std::size_t agent = 0; agent < bodies.size(); ++agent) {
    const TileBuilder builder(std::move(inputs[agent]), is_alone ? settings.threads : 1,
                              is_alone ? progress_ : unwatched, marks.hazards);
    const Site site(builder, marks, settings.shut, bodies[agent]);
    const NamedSolids solids(builder.input().contents.scene.solids);
    tile.surveys[agent] = survey(site, solids, drawn, false);
    std::ranges::copy(tile.surveys[agent].tile.mesh.warnings, std::back_inserter(tile.warnings));
    if (is_alone) std::ranges::copy(builder.air().navigation().warnings, std::back_inserter(tile.warnings));
    if (!marks.marks.start) continue;
    // Open ground has no riser and no narrow passage.
    const bool is_open = builder.air().navigation().patches.empty();
    tile.surveys[bodies.size() + agent] = is_open ? tile.surveys[agent] : survey(site, solids, drawn, true);
  }
  for (std::size_t side = 0; side < 2 && settings.compares; ++side)
    tile.overlaps[side] = overlaps_of(tile.surveys[side], tile.surveys[1 - side], settings.shut);
  return tile;
}

std::shared_ptr<const SurveyedTile> TileSurveys::at(const Cell& cell) const {
  {
    const std::scoped_lock lock(mutex_);
    if (std::shared_ptr<const SurveyedTile> known = checked_[cell].lock()) return known;
  }
  std::vector<TileInput> inputs;
  inputs.reserve(bodies.size());
  for (std::size_t agent = 0; agent < bodies.size(); ++agent) inputs.push_back(input_of(cell, agent));
  const std::uint64_t fingerprint = fingerprint_of(inputs);
  std::shared_ptr<const SurveyedTile> tile = cache_.find(cell);
  if (!tile || tile->fingerprint != fingerprint) {
    SurveyedTile fresh = survey_all(std::move(inputs));
    fresh.fingerprint = fingerprint;
    cache_.keep(cell, tile = std::make_shared<const SurveyedTile>(std::move(fresh)));
  }
  const std::scoped_lock lock(mutex_);
  checked_[cell] = tile;
  return tile;
}

}  // namespace underfoot
