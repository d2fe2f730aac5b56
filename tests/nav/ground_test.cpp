#include "formats/gltf.hpp"
#include "geometry/hull.hpp"
#include "geometry/triangle_surface.hpp"
#include "nav/air.hpp"
#include "support/maps.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

/// Where an upright line is in one solid.
struct Span {
  Range heights;
  double top_normal = 1;
  /// The line is so near an edge that either answer is right.
  bool grazes = false;
};

std::optional<Span> span_in(const Polytope& brush, const Vec3& point) {
  const auto heights_within = [&](double margin, Span& span) {
    Range heights;
    for (const Plane& plane : brush.planes) {
      const double room = plane.offset + margin - plane.normal.x * point.x - plane.normal.z * point.z;
      if (std::abs(plane.normal.y) < 1e-9 && room < 0) return Range{1, 0};
      if (plane.normal.y < -1e-9) heights.low = std::max(heights.low, room / plane.normal.y);
      if (plane.normal.y > 1e-9 && room / plane.normal.y < heights.high) {
        heights.high = room / plane.normal.y;
        span.top_normal = plane.normal.y;
      }
    }
    return heights;
  };
  Span span;
  const Range outer = heights_within(1e-3, span);
  const Range inner = heights_within(-1e-3, span);
  span.heights = heights_within(0, span);
  span.grazes = inner.low > inner.high || (outer.high - outer.low) - (inner.high - inner.low) > 0.05;
  return outer.low <= outer.high ? std::optional(span) : std::nullopt;
}

void add_crossings(const Mesh& mesh, const Vec3& point, std::vector<Span>& spans) {
  for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
    Polygon triangle{mesh.corner(index, 0), mesh.corner(index, 1), mesh.corner(index, 2)};
    if (mesh.face_normal(index).y < 0) std::ranges::reverse(triangle);
    const Plane plane = Plane::through(triangle[0], glm::normalize(area_vector(triangle)));
    if (plane.normal.y < 1e-6) continue;
    const Vec3 nearest = nearest_in_plan(triangle, plane, point);
    const double apart = plan_distance(nearest, point);
    if (apart < 1e-3) spans.push_back({{nearest.y, nearest.y}, plane.normal.y, apart > 0 || plane.normal.y < 0.02});
  }
}

/// The slow, obvious way: every solid on an upright line, joined where they touch. Nothing if the line grazes one.
std::optional<std::vector<Span>> column_at(const NavScene& scene, const BoxTree& tree, const Vec3& point) {
  std::vector<Span> spans;
  for (const std::uint32_t index : tree.touching(stretched(Box{point, point}.grown(0.01), infinity, infinity))) {
    const auto& shape = scene.solids[index].shape;
    if (shape.index() != 0) add_crossings(std::get<2>(shape)->mesh(), point, spans);
    if (const auto span = shape.index() == 0 ? span_in(std::get<0>(shape), point) : std::nullopt)
      spans.push_back(*span);
  }
  Range rock;
  std::vector<Span> airs;
  for (const Polytope& room : scene.rooms) {
    if (const std::optional<Span> air = span_in(room, point)) airs.push_back(*air);
  }
  std::ranges::sort(airs, {}, [](const Span& span) { return span.heights.low; });
  for (const Span& air : airs) {
    if (air.heights.low > rock.low + 1e-3 || air.grazes) spans.push_back({{rock.low, air.heights.low}, 1, air.grazes});
    rock.low = std::max(rock.low, air.heights.high);
  }
  if (!scene.rooms.empty()) spans.push_back({rock});
  if (std::ranges::any_of(spans, &Span::grazes)) return std::nullopt;
  std::ranges::sort(spans, {}, [](const Span& span) { return span.heights.low; });
  std::vector<Span> joined;
  for (const Span& span : spans) {
    if (joined.empty() || span.heights.low > joined.back().heights.high + 1e-3) {
      joined.push_back(span);
    } else if (span.heights.high > joined.back().heights.high) {
      joined.back() = {{joined.back().heights.low, span.heights.high}, span.top_normal};
    }
  }
  return joined;
}

/// Holds the patches on one line against the solids on it, and returns how many floors it has.
int check_column(const Air& air, const std::vector<Span>& column, const Vec3& point) {
  std::vector<int> found(column.size());
  const auto headroom_over = [&](std::size_t span) {
    return span + 1 < column.size() ? column[span + 1].heights.low - column[span].heights.high : infinity;
  };
  for (const std::uint32_t index : air.patches().touching(stretched({point, point}, infinity, infinity))) {
    const Patch& patch = air.navigation().patches[index];
    const Vec3 foot = nearest_in_plan(patch.polygon, patch.floor, point);
    if (patch.kind != Patch::Kind::ground || plan_distance(foot, point) > 1e-9 ||
        ceiling_at(patch, foot) < foot.y + 2e-3)
      continue;
    const auto span = static_cast<std::size_t>(
        std::ranges::find_if(column, [&](const Span& one) { return std::abs(one.heights.high - foot.y) < 1e-3; }) -
        column.begin());
    EXPECT_LT(span, column.size()) << "ground in a solid or in the air at " << foot.z * 32 << " " << foot.x * 32 << " "
                                   << foot.y * 32;
    if (span == column.size()) continue;
    ++found[span];
    EXPECT_LE(patch.headroom_m, headroom_over(span) + 1e-3)
        << "at " << foot.z * 32 << " " << foot.x * 32 << " " << foot.y * 32;
    EXPECT_NEAR(std::min(ceiling_at(patch, foot) - foot.y, 1e6), std::min(headroom_over(span), 1e6), 5e-3);
  }
  int floors = 0;
  for (std::size_t span = 0; span < column.size(); ++span) {
    if (column[span].top_normal < 0.6948 || headroom_over(span) < 0.01 || column[span].heights.high == infinity)
      continue;
    EXPECT_EQ(found[span], 1) << "at " << point.z * 32 << " " << point.x * 32 << " " << column[span].heights.high * 32;
    ++floors;
  }
  return floors;
}

/// The outside is kept, so that every top is ground.
void check_by_rays(const std::string& text, int rays, Random& random) {
  const MemoryFiles files{{"level.map", text}};
  Warnings warnings;
  NavScene scene = load_nav_scene(load_map("level.map", {}, files), "level.map", files, warnings);
  scene.indoors.reset();
  scene.props.clear();
  Progress progress;
  const Navigation navigation = build_navigation(scene, 0, progress);
  const Air air(navigation);
  const BoxTree tree(obstruction_bounds(scene));
  int floors = 0;
  for (int ray = 0; ray < rays && !testing::Test::HasFailure(); ++ray) {
    // Half of them go where the faces are.
    const Polygon& face =
        navigation.obstructions[random.below(static_cast<int>(navigation.obstructions.size()))].face.polygon;
    const Box bounds = ray % 2 == 0 ? air.obstructions().bounds() : bounds_of(face).grown(0.2);
    const Vec2 spot = random.within({flatten(bounds.min), flatten(bounds.max)});
    if (const auto column = column_at(scene, tree, {spot.x, 0, spot.y}))
      floors += check_column(air, *column, {spot.x, 0, spot.y});
  }
  EXPECT_GT(floors, rays / 4);
}

std::string random_brushes(int count, double size, bool has_level_bottoms, Random& random) {
  std::string brushes;
  for (int index = 0; index < count; ++index) {
    // On a coarse grid, faces often coincide.
    const auto grid = [&](double most) { return 16.0 * random.below(static_cast<int>(most / 16)); };
    const Vec3 min{grid(256), grid(256), grid(128)};
    const Vec3 max = min + Vec3{grid(size), grid(size), grid(size)} + 16.0;
    if (random.chance(0.6)) {
      brushes += Placing{random.chance(0.7) ? 0 : random.between(-20, 20)}.box(min, max);
      continue;
    }
    const Vec2 top = random.within({{0, 0}, {0.4, 0.4}});
    const Vec2 bottom = has_level_bottoms ? Vec2(0) : random.within({{-0.3, -0.3}, top});
    brushes += prism({min, {max.x, min.y}, max}, {min.z, max.z}, top, bottom);
  }
  return brushes;
}

TEST(NavGround, RandomPilesAgreeWithRaysAgainstTheirBrushes) {
  for_all(30, [](Random& random) {
    check_by_rays(world(random_brushes(40, 128, false, random)), 1000, random);
    const std::string air = random_brushes(12, 256, true, random);
    check_by_rays(subtractive(air, random_brushes(20, 64, false, random)), 1000, random);
  });
}

const std::vector<std::string> shared_maps{
    "ericw_q2_liquids",       "id_dm4",    "lq_e0m1", "lqdm11", "lqdm13", "qodot_brush_entities",
    "qodot_special_textures", "unv_plat23"};

TEST(NavGround, TheSharedMapsAgreeWith100000RaysEach) {
  if (!has_shared()) GTEST_SKIP();
  Random random(6);
  for (const std::string& name : shared_maps) {
    SCOPED_TRACE(name);
    check_by_rays(read_file(in_shared("maps/" + name + ".map")), 100'000, random);
  }
}

TEST(NavGround, PlayerStartsOfTheSharedMapsStandOnGround) {
  if (!has_shared()) GTEST_SKIP();
  int starts = 0;
  for (const std::string& name : shared_maps) {
    SCOPED_TRACE(name);
    const std::string text = read_file(in_shared("maps/" + name + ".map"));
    Level level(text);
    EXPECT_EQ(level.navigation->is_sealed, name != "qodot_brush_entities");
    for (const CompiledEntity& one : load_map("level.map", {}, MemoryFiles{{"level.map", text}}).entities) {
      if (one.role != ClassRole::start || one.entity.class_name() == "info_teleport_destination") continue;
      ++starts;
      EXPECT_EQ(level.path(*one.entity.vector("origin"), *one.entity.vector("origin")).outcome, Path::Outcome::found)
          << one.name();
    }
  }
  EXPECT_EQ(starts, 37);
}

TEST(NavGround, ACrateTakesHeadroomAndAChandelierDoesNotBlock) {
  const std::string things = box({-96, -32, 0}, {-32, 32, 48}) + box({32, -32, 100}, {96, 32, 110});
  for (const std::string& map : {subtractive(box({-200, -100, 0}, {200, 100, 160}), things),
                                 world(shell({-200, -100, 0}, {200, 100, 160}) + things)}) {
    Level level(map);
    EXPECT_EQ(level.headroom_at({-64, 0, 0}), 0);
    EXPECT_EQ(level.headroom_at({-64, 0, 48}), 112);
    EXPECT_EQ(level.headroom_at({64, 0, 0}), 100);
    EXPECT_EQ(level.headroom_at({0, 0, 0}), 160);
    EXPECT_EQ(level.headroom_at({0, 0, 176}), -1);
    EXPECT_NEAR(level.path({0, 0, 0}, {150, 0, 0}).length_m, 150, 0.01);
    EXPECT_EQ(level.path({-64, 0, 8}, {0, 0, 0}).outcome, Path::Outcome::start_off_ground);
  }
}

TEST(NavGround, ARoofIsGroundOnlyIfTheLevelIsNotSealed) {
  const std::string hut = shell({0, 0, 0}, {128, 128, 96});
  const auto roof = [](const std::string& map) { return Level(map).headroom_at({64, 64, 112}); };
  const auto start = [](const std::string& origin) { return entity("info_player_start", "", {"origin", origin}); };
  const std::string yard = box({-400, -400, -32}, {400, 400, -16});
  EXPECT_EQ(roof(world(hut)), -1);
  EXPECT_EQ(roof(world(hut + yard) + start("64 64 24")), -1);
  EXPECT_EQ(roof(world(hut + yard)), infinity);
  const std::string way_out = entity("trigger_teleport", box({0, 0, 0}, {32, 32, 32}), {"target", "out"}) +
                              entity("target_position", "", {"targetname", "out", "origin", "-200 0 8"});
  EXPECT_EQ(roof(world(hut + yard) + start("64 64 24") + way_out), infinity);
  EXPECT_EQ(Level(world(hut), player(), {{"rules.json", R"({"keep_outside": true})"}}).headroom_at({64, 64, 112}),
            infinity);
  EXPECT_EQ(roof(world(hut + yard) + start("-200 0 8")), infinity);
  EXPECT_EQ(roof(world(hut.substr(hut.find('}') + 2)) + start("64 64 24")), infinity);
}

TEST(NavGround, PropsDoWhatTheirRoleSays) {
  const Mesh table = *convex_hull(transformed(box_polytope({2, 0.5, 2}), {.origin = {0, 0.25, 0}}).points);
  const auto with = [&](const std::string& role) {
    const std::string prop = entity("misc_model", "", {"origin", "0 0 0", "model", "table.glb", "nav_role", role});
    return Level(subtractive(box({-200, -100, 0}, {200, 100, 160})) + prop, player(),
                 {{"table.glb", write_glb(std::vector<Model>{{"table", {{table}}}})}});
  };
  for (const std::string role :
       {"ignore", "0", "", "7", "furniture", "obstacle", "1", "Walkable_Top", "2", "BOTH", "3"}) {
    SCOPED_TRACE(role);
    Level level = with(role);
    const NavRole meant = nav_role_named(role).value_or(NavRole::ignore);
    const bool has_top = meant == NavRole::walkable_top || meant == NavRole::both;
    EXPECT_EQ(level.headroom_at({0, 0, 0}), meant == NavRole::obstacle || meant == NavRole::both ? 0 : 160);
    EXPECT_EQ(level.headroom_at({0, 0, 16}), has_top ? 144 : -1);
    EXPECT_EQ(level.path({-150, 0, 0}, {150, 0, 0}).length_m > 310, meant == NavRole::obstacle);
    if (has_top) {
      EXPECT_NEAR(level.path({-150, 0, 0}, {0, 0, 16}).points.back().z, 16, 0.01);
    }
    EXPECT_EQ(level.warnings().find("1 prop is unmarked") != std::string::npos, !nav_role_named(role));
  }
  EXPECT_EQ(nav_role_named("2"), NavRole::walkable_top);
  EXPECT_THAT(
      Level(world(box({0, 0, 0}, {64, 64, 8})) + entity("prop", "", {"model", "a.mdl", "nav_role", "both"})).warnings(),
      HasSubstr("line 12: the prop is left out"));
  const NavScene scene{.solids = {{box_polytope({2, 2, 2})}},
                       .props = {{table, NavRole::obstacle}, {table, NavRole::walkable_top}, {table}}};
  ASSERT_EQ(obstruction_bounds(scene).size(), 2);
  EXPECT_EQ(obstruction_bounds(scene)[1].max, Vec3(1, 0.5, 1));
}

TEST(NavGround, NoneIsInsideAClosedMeshWhateverElseIs) {
  const auto block = [](const Vec3& min, const Vec3& max) {
    return transformed(box_polytope(max - min), {.origin = (min + max) / 2.0});
  };
  Mesh towers = triangles_of({block({0, -0.5, 0}, {4, 6, 4})});
  append_shape(towers, triangles_of({block({8, -0.5, 0}, {12, 6, 4})}));
  const NavScene scene{
      .solids = {{block({-9, -1, -9}, {20, 0, 9})}, {block({-2, 3, 1}, {6, 4, 3})}, {block({7, 5, -1}, {13, 7, 5})}},
      .props = {{towers, NavRole::both}}};
  Progress progress;
  const Navigation navigation = build_navigation(scene, 1, progress);
  const Air air(navigation);
  for (const Vec3& inside : {Vec3(2, 1, 2), Vec3(2, 1, 0.5), Vec3(2, 5, 2), Vec3(10, 1, 2)})
    EXPECT_EQ(air.patch_under(inside), nullptr) << inside.x << " " << inside.y;
  for (const Vec3& outside : {Vec3(-1, 1, 2), Vec3(5, 5, 2), Vec3(7.5, 1, 2), Vec3(2, 7, 2)})
    EXPECT_NE(air.patch_under(outside), nullptr) << outside.x << " " << outside.y;
}

TEST(NavGround, BuildsReportProgressCanBeCancelledAndIgnoreTheThreadCount) {
  Random random(3);
  const MemoryFiles files{{"level.map", world(random_brushes(80, 128, false, random))}};
  const auto build = [&](unsigned threads, Progress& progress) {
    LoadedNavigation loaded = load_navigation("level.map", {.threads = threads}, files, progress);
    loaded.mesh_for(player(64, 32, 64), threads, progress);
    return write_nav_file(loaded.saved);
  };
  std::set<std::string> stages;
  Progress heard([&](std::string_view stage, double /*done*/) { stages.emplace(stage); });
  EXPECT_TRUE(build(1, heard) == build(5, heard));
  EXPECT_THAT(stages, testing::IsSupersetOf({"measuring headroom", "fitting the agent", "finding links"}));
  heard.cancel();
  EXPECT_THROW(build(2, heard), Cancelled);
}

}  // namespace
}  // namespace underfoot::test
