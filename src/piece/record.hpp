#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "underfoot/base/error.hpp"

namespace underfoot {

/// Something that was done to a piece, and how it came out.
struct Step {
  enum class Kind : std::uint8_t {
    /// Made or changed the piece.
    work,
    /// One of Underfoot's checks, which can be run again at any time.
    check,
    /// Reported by a studio's own tool.
    own,
  };
  /// A step that warned has passed.
  enum class Outcome : std::uint8_t { passed, warned, failed };

  std::string name;
  std::string result;
  Outcome outcome = Outcome::passed;
  Kind kind = Kind::work;
};

/// How a piece was made and checked.
struct Record {
  std::string id;
  /// The SHA-256 of each of the piece's files, by name. The manifest's is of its values.
  std::map<std::string, std::string> files;
  std::vector<Step> steps;
  /// A short hash of each file and of each key of the manifest, as Underfoot made them. It tells a user's edits from
  /// Underfoot's own work when the piece is made again.
  std::map<std::string, std::string> generated{};
};

/// What is to be said of one piece.
struct Review {
  std::string id;
  /// Its record's.
  std::vector<Step> steps;
  /// Each is a reason to keep it out of a kit. The place is a step's name, where one is at fault.
  std::vector<Fault> faults;
  Warnings warnings;

  [[nodiscard]] bool is_good() const { return faults.empty(); }
};

/// The names of Underfoot's own checks, in the order in which they run.
std::vector<std::string> check_names();

/// The most triangles that each level of a built-in class should have. None for any other class.
std::vector<std::size_t> usual_triangles(const std::string& class_name);

/// What a kit asks of its pieces.
struct KitRules {
  /// Each must be in a piece's record.
  std::vector<std::string> steps = check_names();
  /// By class: the most triangles in each level. The last holds for any further levels.
  std::map<std::string, std::vector<std::size_t>> triangles;
};

}  // namespace underfoot
