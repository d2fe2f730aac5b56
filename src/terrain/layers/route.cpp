#include "terrain/layers/route.hpp"

#include <numeric>
#include <queue>
#include <utility>

#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

constexpr int border = 3;
constexpr double most_cells_across = 520;
constexpr float no_way = std::numeric_limits<float>::infinity();
/// Deeper water has no way across. Shallower water gets a causeway, where that saves a long way round.
constexpr float ford_m = 1;
constexpr float ford_toll = 25;
/// Height that the trail has yet to make up costs this many times the length that this will take.
constexpr double debt_price = 2.5;
/// Of a metre of trail whose cut or fill is as deep as half its bed is wide.
constexpr double dig_price = 12;

struct Move {
  glm::ivec2 step;
  /// To the node at its end, and to the two that it passes.
  int offset = 0;
  std::array<int, 2> passed{};
  double length_m = 0;
  Vec2 way{0};
};

std::vector<Move> moves_on(int columns, const Vec2& cell_m) {
  std::vector<Move> moves;
  for (glm::ivec2 step(-border); step.y <= border; ++step.y) {
    for (step.x = -border; step.x <= border; ++step.x) {
      if (std::gcd(step.x, step.y) != 1) continue;
      const glm::ivec2 near(glm::round(Vec2(step) * 0.34));
      const Vec2 along = Vec2(step) * cell_m;
      const int offset = step.y * columns + step.x;
      const int first = near.y * columns + near.x;
      moves.push_back({step, offset, {first, offset - first}, glm::length(along), along / glm::length(along)});
    }
  }
  return moves;
}

/// A bench in a slope is dug by the square of that slope, and a cliff is worse still.
float toll_of(const Grid<float>& heights, int column, int row, const Vec2& cell_m) {
  double steepest = 0;
  for (const int side : {-1, 1}) {
    const auto rise = [&](int right, int down) {
      return heights.at(std::clamp(column + right, 0, heights.columns - 1),
                        std::clamp(row + down, 0, heights.rows - 1)) -
             heights.at(column, row);
    };
    const double steepness = length_squared(Vec2(rise(side, 0), rise(0, side)) / cell_m);
    if (std::isnan(steepness)) return no_way;
    steepest = std::max(steepest, steepness);
  }
  return static_cast<float>(1.5 * steepest + 4 * std::max(steepest - 1, 0.0));
}

}  // namespace

Router::Router(Underlay& ground, const Vec2& from, const Vec2& to, double grade, double bed_m)
    : from_(from), to_(to), grade_(grade), bed_m_(bed_m) {
  const double climb_m = std::abs(ground.at(from).height_m - ground.at(to).height_m) / grade;
  const double margin_m =
      std::min(std::max({0.4 * glm::distance(from, to), 0.4 * climb_m, 40 * bed_m}), 4096 * spacing_of(ground.field()));
  for (const double times : {1, 3}) {
    read(ground, times * margin_m);
    if (are_ends_joined()) return;
  }
  throw Error("", "no trail can be made, since deep water or a hole lies between its ends, with no way round nearby",
              "move an end, or lay a road across first");
}

void Router::read(Underlay& ground, double margin_m) {
  const Heightfield& field = ground.field();
  Rect window = Rect::around(from_, margin_m);
  window.include(Rect::around(to_, margin_m));
  const CellBlock samples = field.samples_round(window);
  const double stride = std::max(bed_m_ / spacing_of(field),
                                 static_cast<double>(std::max(samples.columns, samples.rows)) / most_cells_across);
  int lod = 0;
  while (lod + 1 < Heightfield::lod_count && (1 << lod) < stride) ++lod;
  const glm::ivec2 low(samples.first.column, samples.first.row);
  const HeightPatch patch = ground.read(low, low + glm::ivec2(samples.columns, samples.rows) - 1, lod);
  const Grid<float>& heights = patch.heights_m;
  const Grid<float> levels = ground.water_over(patch).levels_m;
  cell_m_ = static_cast<double>(1 << lod) / field.samples_per_m();
  origin_m_ = field.position(patch.sample_of({0, 0})) - cell_m_ * static_cast<double>(border);
  nodes_ = {heights.columns + 2 * border, heights.rows + 2 * border, {0, no_way}};
  for (int row = 0; row < heights.rows; ++row) {
    for (int column = 0; column < heights.columns; ++column) {
      Node& node = nodes_.at(column + border, row + border);
      node = {heights.at(column, row), toll_of(heights, column, row, cell_m_)};
      const float depth_m = levels.at(column, row) - node.height_m;
      if (depth_m > 0) node = {levels.at(column, row), depth_m > ford_m ? no_way : node.toll + ford_toll};
      // The ground may end within a cell of its last samples, and a trail needs room for its bed.
      const Vec2 point = origin_m_ + Vec2(column + border, row + border) * cell_m_;
      if (!field.bounds().grown(-bed_m_).contains(point))
        node.toll += field.bounds().touches({point, point}) ? 50 : no_way;
    }
  }
  for (int index = nodes_.columns; index + nodes_.columns < std::ssize(nodes_.values); ++index) {
    const auto rise = [&](int step) {
      return nodes_.values[index + step].height_m - nodes_.values[index - step].height_m;
    };
    nodes_.values[index].rise = {rise(1), rise(nodes_.columns)};
  }
  for (const Vec2& end : {from_, to_}) nodes_.values[node_near(end)] = {static_cast<float>(ground.at(end).height_m), 0};
}

int Router::node_near(const Vec2& point) const {
  const glm::ivec2 at = glm::clamp(glm::ivec2(glm::round((point - origin_m_) / cell_m_)), glm::ivec2(border),
                                   glm::ivec2(nodes_.columns, nodes_.rows) - border - 1);
  return at.y * nodes_.columns + at.x;
}

bool Router::are_ends_joined() const {
  std::vector<bool> is_seen(nodes_.values.size());
  std::vector<int> open{node_near(from_)};
  is_seen[open.front()] = true;
  while (!open.empty()) {
    const int at = open.back();
    open.pop_back();
    for (const int step : {-1, 1, -nodes_.columns, nodes_.columns}) {
      if (is_seen[at + step] || nodes_.values[at + step].toll == no_way) continue;
      is_seen[at + step] = true;
      open.push_back(at + step);
    }
  }
  return is_seen[node_near(to_)];
}

int Router::search(double grade, std::vector<Label>& labels) const {
  const std::vector<Move> moves = moves_on(nodes_.columns, cell_m_);
  const std::vector<Node>& nodes = nodes_.values;
  const int goal = node_near(to_);
  const Vec2 goal_at(goal % nodes_.columns, goal / nodes_.columns);
  const auto left_from = [&](int node) {
    const double straight_m = glm::length((Vec2(node % nodes_.columns, node / nodes_.columns) - goal_at) * cell_m_);
    return 1.15 * std::max(straight_m, std::abs(nodes[node].height_m - nodes[goal].height_m) / grade);
  };
  // A hairpin needs a landing, so a few long legs are better than many short ones.
  const double turn_price_m = 10 * bed_m_;
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  labels[2 * node_near(from_)].cost = 0;
  for (open.emplace(0, 2 * node_near(from_)); open.top().second / 2 != goal;) {
    const int own = open.top().second;
    open.pop();
    if (std::exchange(labels[own].is_done, true)) continue;
    const Label label = labels[own];
    const Node* here = &nodes[own / 2];
    for (std::size_t number = 0; number < moves.size(); ++number) {
      const Move& move = moves[number];
      const Node& there = here[move.offset];
      const int next = 2 * (own / 2 + move.offset) + (move.way.x * there.rise.y > move.way.y * there.rise.x ? 1 : 0);
      if (labels[next].is_done) continue;
      const Node& first = here[move.passed[0]];
      const Node& second = here[move.passed[1]];
      const double toll = (here->toll + first.toll + second.toll + there.toll) / 4;
      const double bump_m = std::abs(first.height_m + second.height_m - here->height_m - there.height_m) / 2;
      const double turn = label.move < 0 ? 0 : 1 - glm::dot(moves[label.move].way, move.way);
      const double rise_m = grade * (move.length_m - std::min(turn * 2 * bed_m_, move.length_m));
      const double off_m = here->height_m + label.fill_m - there.height_m;
      const double fill_m = off_m - std::clamp(off_m, -rise_m, rise_m);
      const double dig = (std::abs(fill_m) + bump_m) / bed_m_;
      const double cost = label.cost + move.length_m * (1 + toll + dig_price * dig * (1 + dig)) + turn_price_m * turn +
                          debt_price * (std::abs(fill_m) - std::abs(label.fill_m)) / grade;
      if (!(cost < labels[next].cost)) continue;
      labels[next] = {cost, fill_m, own, static_cast<std::int8_t>(number)};
      open.emplace(cost + left_from(next / 2), next);
    }
  }
  return open.top().second;
}

std::vector<LayerPoint> Router::find(double grade_share) const {
  throw_if_job_cancelled();
  std::vector<Label> labels(2 * nodes_.values.size());
  std::vector<LayerPoint> way{{to_}};
  for (const Label* label = &labels[search(grade_ * grade_share, labels)]; label->before >= 0;
       label = &labels[label->before]) {
    const int node = label->before / 2;
    if (const std::int8_t move = labels[label->before].move; move >= 0 && move != label->move)
      way.push_back({origin_m_ + Vec2(node % nodes_.columns, node / nodes_.columns) * cell_m_});
  }
  way.push_back({from_});
  std::ranges::reverse(way);
  return way;
}

}  // namespace underfoot
