#include "scatter/stream.hpp"

#include <mutex>
#include <utility>

#include "scatter/cell_layer.hpp"

namespace underfoot {
namespace {

/// Levels are chosen again when a viewer has moved by this share of its distance.
constexpr double level_slack = 0.1;

struct SentBatch {
  std::uint64_t id = 0;
  std::uint32_t level = 0;
  /// Indices into the cell's placements.
  std::vector<std::uint32_t> members;
};

struct Drawn {
  /// By level: where the viewers were when its far edge was last drawn.
  std::vector<std::vector<Vec2>> viewers;
  /// By piece, then level, with the live placements last.
  std::map<std::uint32_t, std::vector<SentBatch>> batches;
};

struct Solidified {
  std::uint64_t id = 0;
  std::vector<Placement> sent;
};

/// Wide, for few draws and few updates. Where places limit the variants it is whole places, which hold few pieces.
/// A crowded class has narrower ones, so that no one change is long.
double draw_cell_m(const PieceClass& piece_class, double per_m2) {
  const double seen_m = piece_class.levels_m.back();
  const double places = std::round(seen_m / piece_class.place_m);
  const double wide_m = piece_class.variants > 0 && places >= 1 ? places * piece_class.place_m : 2 * seen_m;
  return std::min(wide_m, std::max(std::sqrt(7000 / per_m2), seen_m / 4));
}

/// So few are in sight that a draw for each cell would cost more than culling saves.
bool is_sparse(const Scatter& scatter, std::size_t index) {
  const double seen_m = scatter.classes()[index].levels_m.back();
  return std::numbers::pi * seen_m * seen_m * scatter.density_of(index) <= 2500;
}

std::size_t nearest_viewer(std::span<const Vec2> viewers, const Rect& region) {
  return std::ranges::min_element(viewers, {}, [&](const Vec2& viewer) { return region.distance_to(viewer); }) -
         viewers.begin();
}

Vec3 origin_of(const Rect& cell) { return {cell.centre().x, 0, cell.centre().y}; }

bool have_moved(std::span<const Vec2> from, std::span<const Vec2> to, double distance_m) {
  return !std::ranges::equal(from, to, [&](const Vec2& a, const Vec2& b) { return glm::distance(a, b) <= distance_m; });
}

/// Brings up to date each level's edge that lags by more than its slack. Returns whether there was any.
bool catch_up(CellLayer<Drawn>::Entry& entry, std::span<const Vec2> viewers, std::span<const double> levels_m,
              double distance_m) {
  entry.kept.viewers.resize(levels_m.size());
  bool has_moved = false;
  for (std::size_t level = 0; level < levels_m.size(); ++level) {
    std::vector<Vec2>& kept = entry.kept.viewers[level];
    // A cell far beyond the edge can wait for longer, until the viewer might have brought it within the slack.
    const double slack_m = level_slack * std::max(levels_m[level], distance_m / (1 + level_slack));
    if (!entry.changed && !have_moved(kept, viewers, slack_m)) continue;
    kept.assign(viewers.begin(), viewers.end());
    has_moved = true;
  }
  return has_moved;
}

}  // namespace

struct Stream::State {
  const Scatter* scatter = nullptr;
  StreamSettings settings;
  std::vector<CellLayer<Drawn>> drawn;
  std::vector<CellLayer<Solidified>> solid;
  /// By sparse class, then by viewer: all the cells round it, to be drawn as one, and where its origin is.
  std::map<std::size_t, std::vector<std::pair<CellLayer<Drawn>::Entry, Rect>>> merged;
  /// By piece. Sorting a crowded cell's instances into levels would send them again at every few steps. A piece that
  /// fades out by itself is spared that: all of it is in its first batch, at the level of the cell's nearest point.
  std::vector<bool> goes_by_cell;
  std::uint64_t last_id = 0;
  std::mutex mutex;
  std::vector<Rect> invalid;

  void send_bodies(CellLayer<Solidified>& layer, std::vector<CellBody>& bodies) {
    for (auto& [cell, entry] : layer.cells()) {
      if (!std::exchange(entry.changed, false)) continue;
      std::vector<Placement> blocking = entry.placements;
      std::erase_if(blocking, [](const Placement& placement) { return !placement.blocks; });
      if (blocking == entry.kept.sent) continue;
      if (entry.kept.id == 0) entry.kept.id = ++last_id;
      entry.kept.sent = blocking;
      bodies.push_back({entry.kept.id, static_cast<std::uint32_t>(layer.piece_class()),
                        origin_of(cell.bounds(layer.size_m())), std::move(blocking)});
    }
  }

  /// The members that each batch should have now. A piece's last level serves to its class's last distance.
  [[nodiscard]] std::map<std::uint32_t, std::vector<SentBatch>> choose_levels(
      std::span<const Placement> placements, std::span<const double> levels_m,
      std::span<const std::vector<Vec2>> viewers) const {
    std::map<std::uint32_t, std::vector<SentBatch>> batches;
    std::vector<SentBatch>* levels = nullptr;
    for (std::uint32_t index = 0; index < placements.size(); ++index) {
      const Placement& placement = placements[index];
      if (index == 0 || placement.piece != placements[index - 1].piece) {
        levels = &batches[placement.piece];
        levels->resize(scatter->kit()[placement.piece].levels.size() + 1);
      }
      const Rect spot = Rect::around(flatten(placement.at), 0);
      std::size_t level = 0;
      while (!goes_by_cell[placement.piece] && level < levels_m.size() &&
             distance_to_nearest(viewers[level], spot) > levels_m[level])
        ++level;
      if (level == levels_m.size()) continue;
      const bool is_live = placement.piece < settings.live_within_m.size() &&
                           distance_to_nearest(viewers.front(), spot) < settings.live_within_m[placement.piece];
      (is_live ? levels->back() : (*levels)[std::min(level, levels->size() - 2)]).members.push_back(index);
    }
    return batches;
  }

  void fill(Batch& batch, std::span<const Placement> placements, std::span<const std::uint32_t> members) const {
    if (batch.is_live) {
      for (const std::uint32_t member : members) batch.live.push_back(placements[member]);
      return;
    }
    batch.transforms.reserve(members.size() * 12);
    for (const std::uint32_t member : members) {
      const Transform transform = scatter->transform_of(placements[member]);
      const Vec3 offset = transform.origin - batch.origin;
      for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column)
          batch.transforms.push_back(static_cast<float>(transform.basis[column][row]));
        batch.transforms.push_back(static_cast<float>(offset[row]));
      }
      batch.bounds.include(offset);
      batch.largest_scale = std::max(batch.largest_scale, placements[member].scale);
    }
  }

  void send_batches(const Rect& bounds, CellLayer<Drawn>::Entry& entry, std::span<const double> levels_m,
                    std::vector<std::vector<Batch>>& groups) {
    auto wanted = choose_levels(entry.placements, levels_m, entry.kept.viewers);
    const std::size_t cells_level = std::lower_bound(levels_m.begin(), levels_m.end() - 1,
                                                     distance_to_nearest(entry.kept.viewers.front(), bounds)) -
                                    levels_m.begin();
    for (const auto& [piece, levels] : entry.kept.batches) wanted[piece].resize(levels.size());
    for (auto& [piece, levels] : wanted) {
      std::vector<SentBatch>& sent = entry.kept.batches[piece];
      sent.resize(levels.size());
      std::vector<Batch> group;
      for (std::uint32_t slot = 0; slot < levels.size(); ++slot) {
        std::vector<std::uint32_t>& members = levels[slot].members;
        const auto level = static_cast<std::uint32_t>(
            slot == 0 && goes_by_cell[piece] ? std::min(cells_level, levels.size() - 2) : slot);
        const bool is_same = members == sent[slot].members && (!entry.changed || members.empty());
        if (is_same && (members.empty() || level == sent[slot].level)) continue;
        if (sent[slot].id == 0) sent[slot].id = ++last_id;
        sent[slot].level = level;
        group.push_back({.id = sent[slot].id,
                         .piece = piece,
                         .level = level,
                         .origin = origin_of(bounds),
                         .is_live = slot + 1 == levels.size(),
                         .has_same_instances = is_same});
        fill(group.back(), entry.placements, members);
        sent[slot].members = std::move(members);
      }
      if (!group.empty()) groups.push_back(std::move(group));
    }
    entry.changed = false;
  }

  void send_batches(CellLayer<Drawn>& layer, std::span<const Vec2> viewers, std::vector<std::vector<Batch>>& groups) {
    const std::vector<double>& levels_m = scatter->classes()[layer.piece_class()].levels_m;
    for (auto& [cell, entry] : layer.cells()) {
      const Rect bounds = cell.bounds(layer.size_m());
      if (catch_up(entry, viewers, levels_m, distance_to_nearest(viewers, bounds)))
        send_batches(bounds, entry, levels_m, groups);
    }
  }

  void send_merged(CellLayer<Drawn>& layer, std::span<const Vec2> viewers, std::vector<std::vector<Batch>>& groups) {
    auto& sheets = merged[layer.piece_class()];
    sheets.resize(std::max(sheets.size(), viewers.size()));
    std::vector<std::vector<Placement>> gathered(sheets.size());
    for (const auto& [cell, entry] : layer.cells()) {
      if (entry.placements.empty()) continue;
      std::vector<Placement>& own = gathered[nearest_viewer(viewers, cell.bounds(layer.size_m()))];
      own.insert(own.end(), entry.placements.begin(), entry.placements.end());
    }
    const std::vector<double>& levels_m = scatter->classes()[layer.piece_class()].levels_m;
    std::vector<std::vector<Batch>> found;
    for (std::size_t viewer = 0; viewer < sheets.size(); ++viewer) {
      auto& [entry, bounds] = sheets[viewer];
      std::ranges::stable_sort(gathered[viewer], {}, &Placement::piece);
      entry.changed = gathered[viewer] != entry.placements;
      if (!catch_up(entry, viewers, levels_m, 0)) continue;
      if (entry.changed && viewer < viewers.size()) {
        bounds = Cell::holding(viewers[viewer], layer.size_m()).bounds(layer.size_m());
      }
      entry.placements = std::move(gathered[viewer]);
      send_batches(bounds, entry, levels_m, found);
    }
    // A cell can pass from one viewer to another, so a piece's batches trade instances between viewers too.
    std::map<std::uint32_t, std::vector<Batch>> by_piece;
    for (std::vector<Batch>& group : found) std::ranges::move(group, std::back_inserter(by_piece[group.front().piece]));
    for (auto& [piece, group] : by_piece) groups.push_back(std::move(group));
  }
};

Stream::Stream(const Scatter& scatter, const StreamSettings& settings) : state_(std::make_unique<State>()) {
  require_within("solids_within_m", settings.solids_within_m, {0, 2000});
  state_->scatter = &scatter;
  state_->settings = settings;
  for (std::size_t piece = 0; piece < scatter.kit().size(); ++piece) {
    const PieceClass& piece_class = scatter.classes()[scatter.class_of(piece)];
    const double cell_m = draw_cell_m(piece_class, scatter.density_of(scatter.class_of(piece)));
    state_->goes_by_cell.push_back(scatter.kit()[piece].sway && cell_m < piece_class.levels_m.back() / 2);
  }
  for (std::size_t index = 0; index < scatter.classes().size(); ++index) {
    bool has_pieces = false;
    bool has_solids = false;
    for (std::size_t piece = 0; piece < scatter.kit().size(); ++piece) {
      if (scatter.class_of(piece) != index) continue;
      has_pieces = true;
      has_solids = has_solids || !scatter.solids_of(piece).empty();
    }
    if (has_pieces && settings.draw)
      state_->drawn.emplace_back(index, draw_cell_m(scatter.classes()[index], scatter.density_of(index)));
    // A body of a few sites is quick for a physics engine to take in.
    if (has_solids && settings.solids_within_m > 0) {
      state_->solid.emplace_back(index, std::clamp(6 * scatter.lattice_of(index), 8.0, 96.0));
    }
  }
}

Stream::~Stream() = default;

StreamChanges Stream::advance(std::span<const Vec2> viewers, Progress& progress) {
  State& state = *state_;
  const Scatter& scatter = *state.scatter;
  std::vector<Vec2> inside(viewers.begin(), viewers.end());
  std::erase_if(inside, [](const Vec2& viewer) { return !Rect::everywhere().contains(viewer); });
  std::vector<Rect> invalid;
  {
    const std::scoped_lock lock(state.mutex);
    invalid.swap(state.invalid);
  }

  StreamChanges changes;
  for (CellLayer<Solidified>& layer : state.solid) {
    const double range_m = state.settings.solids_within_m + scatter.reach_of(layer.piece_class());
    layer.update(scatter, inside, range_m, invalid, state.settings.threads, progress);
    state.send_bodies(layer, changes.bodies);
    changes.is_complete = changes.are_solids_complete = changes.are_solids_complete && layer.is_complete();
  }
  for (CellLayer<Drawn>& layer : state.drawn) {
    const double range_m = scatter.classes()[layer.piece_class()].levels_m.back();
    layer.update(scatter, inside, range_m, invalid, state.settings.threads, progress);
    if (is_sparse(scatter, layer.piece_class())) {
      state.send_merged(layer, inside, changes.batch_groups);
    } else {
      state.send_batches(layer, inside, changes.batch_groups);
    }
    changes.is_complete = changes.is_complete && layer.is_complete();
  }

  const auto distance = [&](const Vec3& origin) {
    return distance_to_nearest(inside, Rect::around(flatten(origin), 0));
  };
  std::ranges::stable_sort(changes.bodies, {}, [&](const CellBody& body) { return distance(body.origin); });
  std::ranges::stable_sort(changes.batch_groups, {},
                           [&](const std::vector<Batch>& group) { return distance(group.front().origin); });
  return changes;
}

void Stream::invalidate(const Rect& region) {
  const std::scoped_lock lock(state_->mutex);
  state_->invalid.push_back(region);
}

}  // namespace underfoot
