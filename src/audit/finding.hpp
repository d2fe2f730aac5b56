#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "audit/route.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {

enum class FindingKind : std::uint8_t {
  weak_barrier,
  trap,
  unreachable,
  over_budget,
  collision_mismatch,
  no_start,
  locked,
  soft_lock,
  collision_gap,
  ambiguous_rise,
  tight_gap,
  out_of_world,
};

inline constexpr std::array<std::string_view, 12> finding_kind_names{
    "weak_barrier", "trap",      "unreachable",   "over_budget",    "collision_mismatch", "no_start",
    "locked",       "soft_lock", "collision_gap", "ambiguous_rise", "tight_gap",          "out_of_world"};

inline std::string_view name_of(FindingKind kind) { return finding_kind_names[static_cast<std::size_t>(kind)]; }

/// A finding lists no more of its places than this.
inline constexpr std::size_t listed_places_limit = 64;

/// Something that will not play as intended: one pit, say, or all of one kind of piece.
struct Finding {
  FindingKind kind = FindingKind::trap;
  /// The first is the one to look at.
  std::vector<Vec3> places;
  /// The piece, class, barrier or mark, if it is about one.
  std::string subject;
  std::string problem;
  std::string remedy;
  /// Of its places, listed or not.
  std::size_t count = 1;
  std::string agent{};
  bool is_accepted = false;
  /// To its first place, or to the nearest ground that the agent reaches.
  AuditRoute route{};
  /// Of a trap on terrain: the nearest terrain from which the start can be reached.
  std::optional<Vec3> way_out{};

  [[nodiscard]] const Vec3& at() const { return places.front(); }
  [[nodiscard]] bool is_warning() const { return kind >= FindingKind::ambiguous_rise; }
  [[nodiscard]] bool fails() const { return !is_warning() && !is_accepted; }
  /// `problem; remedy`
  [[nodiscard]] std::string message() const;
  /// Takes in the places of `other`.
  void absorb(const Finding& other);
};

/// A finding that is known and meant.
struct Acceptance {
  FindingKind kind = FindingKind::trap;
  /// It holds for a finding that has this subject, or a place within `accepted_within_m` of this one.
  std::string subject;
  std::optional<Vec3> at;
  /// Empty for all.
  std::string agent;
  /// It holds for no `unreachable` finding of more marks than this.
  std::optional<double> count;
  /// In its file.
  std::string place;
};

inline constexpr double accepted_within_m = 2;

/// Marks the findings that are accepted, and warns of each acceptance that holds for none.
Warnings accept(std::vector<Finding>& findings, std::span<const Acceptance> accepted);

}  // namespace underfoot
