// Limbs leave the trunk in a spiral, each as long as the form's outline allows at its height, and branch once more.
// The angles and the outline are after Weber and Penn (1995).
#include "tree/skeleton.hpp"

#include <array>

#include "base/random_numbers.hpp"

namespace underfoot::tree {
namespace {

constexpr Vec3 up(0, 1, 0);
constexpr double golden_deg = 137.5;

/// How a form grows. Heights are shares of the tree's, and a pair runs from the lowest limb to the highest.
struct Habit {
  /// Where its limbs leave the trunk, which ends at the second.
  Range crown;
  int limbs = 0;
  /// From straight up.
  Range limb_deg;
  /// How far limbs reach at the foot, the middle and the top of the crown, as shares of its radius.
  Vec3 outline{1};
  /// How much a limb and a branch turn up along their length, or droop.
  Vec2 rise{0};
  double gnarl = 0;
  /// On the longest limb.
  int branches = 0;
  int twigs = 0;
  /// As a share of the crown's width.
  double twig_length = 0;
  double twig_droop = 0;
  /// Branches and twigs lie level, as a conifer's do.
  bool is_flat = false;
};

Habit habit_of(TreeForm form) {
  const std::array<Habit, 5> habits{{
      {{0.24, 0.7}, 13, {78, 12}, {1, 0.95, 0.6}, {0.45, 0.25}, 0.3, 6, 620, 0.17, 0.1},
      {{0.2, 0.985}, 62, {104, 48}, {1, 0.66, 0.14}, {0.3, 0}, 0.07, 2, 700, 0.22, 0.16, true},
      {{0.3, 0.93}, 20, {52, 22}, {1.15, 1.05, 0.35}, {0.1, -0.7}, 0.14, 4, 480, 0.26, 0.75},
      {{0, 0}, 9, {72, 8}, {0.8, 0.9, 1.05}, {0.4, 0.2}, 0.2, 2, 96, 0.33, 0},
      {{0.3, 0.86}, 10, {72, 26}, {1, 0.9, 0.55}, {0.5, 0.3}, 0.42, 5, 70, 0.2, 0},
  }};
  return habits[static_cast<int>(form)];
}

Vec3 heading(double around_deg, double from_up_deg) { return rotation_deg({from_up_deg, around_deg, 0})[1]; }

Vec3 beside(const Vec3& way) { return glm::normalize(glm::cross(way, up) + Vec3(1e-3, 0, 0)); }

double length_of(const Branch& branch) {
  return glm::distance(branch.joints[0].at, branch.joints[1].at) * static_cast<double>(branch.joints.size() - 1);
}

Vec3 way_of(const Branch& branch, double share) {
  return glm::normalize(branch.at(std::min(share + 0.05, 1.0)).at - branch.at(std::max(share - 0.05, 0.0)).at);
}

class Grower {
 public:
  explicit Grower(const TreeRecipe& recipe)
      : recipe_(recipe), habit_(habit_of(recipe.form)), random_(hash_text(recipe.seed, "tree")) {}

  Skeleton grow() && {
    const Branch trunk = grow_trunk();
    if (habit_.crown.high > 0) made_.branches.push_back(trunk);
    for (int index = 0; index < habit_.limbs; ++index) add_limb(trunk, index);
    add_twigs();
    fit_height();
    return std::move(made_);
  }

 private:
  Branch grow_trunk() {
    const double top_m = std::max(habit_.crown.high, 0.02) * recipe_.height_m;
    constexpr int steps = 12;
    const double bole_steps =
        std::min(std::round(std::max(habit_.crown.low, 0.26) * recipe_.height_m / top_m * steps), 1.0 * steps);
    made_.bole_m = bole_steps / steps * top_m;
    Branch trunk;
    Vec3 aside(0);
    Vec3 lean(0);
    for (int step = 0; step <= steps; ++step) {
      const double share = 1.0 * step / steps;
      const double height_m = share * top_m;
      if (step > bole_steps) lean += random_.in_cube() * Vec3(1, 0, 1) * (0.4 * habit_.gnarl) - 0.25 * lean;
      aside += lean * (top_m / steps);
      const double in_crown = std::max(height_m - made_.bole_m, 0.0) / std::max(top_m - made_.bole_m, 0.01);
      const double taper = (1.02 - 0.06 * std::min(height_m / made_.bole_m, 1.0)) * (1 - 0.88 * in_crown);
      trunk.joints.push_back({aside + up * height_m, recipe_.trunk_m / 2 * taper, 0.45 * in_crown * in_crown});
    }
    return trunk;
  }

  Branch shoot(const Joint& root, Vec3 way, double length_m, int order) {
    const int steps = order == 1 && !habit_.is_flat ? 6 : 3;
    Branch branch{{root}, order};
    for (int step = 1; step <= steps; ++step) {
      const Joint& last = branch.joints.back();
      const double share = 1.0 * step / steps;
      branch.joints.push_back({last.at + way * (length_m / steps), root.radius_m * (1 - 0.86 * share),
                               root.sway + share * share * 0.7 * length_m / recipe_.crown_m});
      way = glm::normalize(way + random_.in_cube() * habit_.gnarl + up * (habit_.rise[order - 1] / steps));
    }
    return branch;
  }

  void add_limb(const Branch& trunk, int index) {
    const double share = (index + random_.between(0.1, 0.9)) / habit_.limbs;
    Joint root = trunk.at(habit_.crown.high > 0 ? habit_.crown.at(share) / habit_.crown.high : 0);
    const Vec3& outline = habit_.outline;
    const double reach =
        share < 0.5 ? Range{outline.x, outline.y}.at(2 * share) : Range{outline.y, outline.z}.at(2 * share - 1);
    const double length_m = reach * recipe_.crown_m * 0.44 * random_.between(0.78, 1.12);
    root.radius_m = std::min(0.72 * root.radius_m, length_m * recipe_.trunk_m / recipe_.height_m * 0.6);
    const double around_deg = index * golden_deg + random_.between(-25, 25);
    const Vec3 way = heading(around_deg, habit_.limb_deg.at(share) + random_.between(-8, 8));
    const Branch limb = made_.branches.emplace_back(shoot(root, way, length_m, 1));
    const auto count = static_cast<int>(std::lround(habit_.branches * reach));
    for (int fork = 0; fork < count; ++fork) {
      const double along = 0.28 + 0.62 * (fork + random_.between(0, 1)) / count;
      Joint own = limb.at(along);
      own.radius_m *= 0.66;
      const Vec3 forward = way_of(limb, along);
      const Vec3 out =
          beside(forward) * (fork % 2 == 0 ? 1.0 : -1.0) + random_.in_cube() * (habit_.is_flat ? 0.15 : 0.7);
      const double own_m = length_m * (0.62 - 0.3 * along) * random_.between(0.8, 1.2);
      made_.branches.push_back(shoot(own, glm::normalize(0.9 * forward + out), own_m, 2));
    }
  }

  void add_twigs() {
    double total_m = 0;
    for (const Branch& branch : made_.branches) total_m += branch.order > 0 ? length_of(branch) : 0;
    double owed = 0.5;
    for (const Branch& branch : made_.branches) {
      if (recipe_.leaves == 0) break;
      owed += branch.order > 0 ? habit_.twigs * recipe_.leaves * length_of(branch) / total_m : 1;
      const int count = static_cast<int>(owed);
      owed -= count;
      // A broadleaf's limb is bare where it is in the shade.
      const double bare = branch.order == 1 && !habit_.is_flat && habit_.crown.high > 0 ? 0.5 : 0.85;
      for (int index = 0; index < count; ++index) add_twig(branch, 1 - bare * index / count, index == 0);
    }
  }

  void add_twig(const Branch& branch, double share, bool is_tip) {
    Twig twig{branch.at(share)};
    const Vec3 forward = way_of(branch, share);
    const Vec3 scatter = random_.in_cube() * Vec3(1, habit_.is_flat ? 0.35 : 0.8, 1) * (is_tip ? 0.25 : 1.0);
    const Vec3 outward = glm::normalize(twig.root.at - up * (0.45 * twig.root.at.y) + 1e-3);
    const double droop = branch.order > 0 ? habit_.twig_droop : 0;
    twig.along = glm::normalize(0.75 * forward + scatter + outward * (habit_.is_flat ? 0 : 0.35) - up * droop);
    const SinCos roll = sin_cos_deg(random_.between(-65, 65));
    twig.across = beside(twig.along) * roll.cos + glm::cross(twig.along, beside(twig.along)) * roll.sin;
    const double narrowing = habit_.is_flat ? 1.2 - 0.35 * twig.root.at.y / recipe_.height_m : 1;
    twig.length_m = habit_.twig_length * recipe_.crown_m * narrowing * random_.between(0.8, 1.15);
    twig.random = random_.bits();
    made_.twigs.push_back(twig);
  }

  void fit_height() {
    double top_m = 0;
    for (const Branch& branch : made_.branches) top_m = std::max(top_m, branch.joints.back().at.y);
    for (const Twig& twig : made_.twigs) top_m = std::max(top_m, twig.root.at.y + twig.along.y * twig.length_m);
    const double scale = recipe_.height_m / top_m;
    for (Branch& branch : made_.branches) {
      for (Joint& joint : branch.joints) joint.at.y *= scale;
    }
    for (Twig& twig : made_.twigs) {
      twig.root.at.y *= scale;
      twig.along.y *= scale;
      twig.length_m *= glm::length(twig.along);
      twig.along = glm::normalize(twig.along);
    }
    made_.bole_m *= scale;
  }

  const TreeRecipe& recipe_;
  Habit habit_;
  RandomNumbers random_;
  Skeleton made_;
};

}  // namespace

Joint Branch::at(double share) const {
  const double place = share * static_cast<double>(joints.size() - 1);
  const std::size_t first = std::min(static_cast<std::size_t>(place), joints.size() - 2);
  const double past = place - static_cast<double>(first);
  const Joint& from = joints[first];
  const Joint& to = joints[first + 1];
  return {glm::mix(from.at, to.at, past), glm::mix(from.radius_m, to.radius_m, past),
          glm::mix(from.sway, to.sway, past)};
}

Skeleton grow(const TreeRecipe& recipe) { return Grower(recipe).grow(); }

}  // namespace underfoot::tree
