#pragma once

#include <span>
#include <string>
#include <vector>

#include "underfoot/world/report.hpp"

namespace underfoot {

/// Writes placements as JSON objects, one to a line. Safe to share between threads.
class PlacementWriter {
 public:
  /// `scatter` must outlive it.
  explicit PlacementWriter(const Scatter& scatter, bool with_sockets = false);

  /// Each object has `before` in front of it and `after` behind.
  [[nodiscard]] std::string write(std::span<const Placement> placements, std::string_view before,
                                  std::string_view after) const;

 private:
  /// The keys that only some placements have.
  void append_rest(std::string& text, const Placement& placement) const;

  const Scatter* scatter_;
  bool with_sockets_;
  /// The parts of a line that depend only on the piece, and only on the biome.
  std::vector<std::string> pieces_;
  std::vector<std::string> biomes_;
};

std::string write_report(const Report& report);
/// One JSON object of the counts and `warnings`.
std::string write_counts(const std::vector<std::pair<std::string, std::size_t>>& counts, const Warnings& warnings);
/// `{"error": {"file", "place", "problem", "remedy", "message"}}`
std::string write_error(const Fault& fault);

}  // namespace underfoot
