#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "audit/audit.hpp"
#include "audit/compare.hpp"

namespace underfoot {

/// All that an audit finds in one tile by itself.
struct SurveyedTile {
  /// Equal for tiles that hold the same.
  std::uint64_t fingerprint = 0;
  /// For each agent and then, if there is a start, for each with doubts.
  std::vector<Survey> surveys;
  /// If two agents are compared.
  std::array<std::vector<Overlap>, 2> overlaps;
  Warnings warnings;
};

/// Keeps the latest tiles, up to a limit of memory, so that the next audit surveys only those that have changed. For
/// any thread.
class SurveyCache {
 public:
  /// It shares the tiles.
  [[nodiscard]] std::unique_ptr<SurveyCache> copy() const;
  /// Null if it has none.
  [[nodiscard]] std::shared_ptr<const SurveyedTile> find(const Cell& cell) const;
  void keep(const Cell& cell, std::shared_ptr<const SurveyedTile> tile);
  /// How many tiles it has been given.
  [[nodiscard]] std::size_t surveyed() const;

 private:
  mutable std::mutex mutex_;
  std::map<Cell, std::shared_ptr<const SurveyedTile>> tiles_;
  std::deque<Cell> ages_;
  std::size_t polygons_ = 0;
  std::size_t surveyed_ = 0;
};

/// Surveys the tiles of one level as they are asked for, on any thread. All that it is given must outlive it.
class TileSurveys {
 public:
  TileSurveys(const TiledLevel& own_level, const MarkList& own_marks, const AuditSettings& own_settings,
              SurveyCache& cache, Progress& progress);

  [[nodiscard]] std::shared_ptr<const SurveyedTile> at(const Cell& cell) const;
  /// Those that the agent's surveys leave out.
  [[nodiscard]] std::vector<Box> lone_pieces(std::size_t agent, const Rect& region) const;

  const TiledLevel& level;
  const MarkList& marks;
  const AuditSettings& settings;
  std::vector<PlayerBody> bodies;
  CellBlock cells;

 private:
  [[nodiscard]] TileInput input_of(const Cell& cell, std::size_t agent) const;
  [[nodiscard]] std::uint64_t fingerprint_of(std::span<const TileInput> inputs) const;
  [[nodiscard]] SurveyedTile survey_all(std::vector<TileInput> inputs) const;

  SurveyCache& cache_;
  Progress& progress_;
  RectTree drawn_tree_;
  std::vector<std::uint64_t> drawn_fingerprints_;
  std::uint64_t common_fingerprint_;
  mutable std::mutex mutex_;
  /// The tiles that are known to be of this level, for as long as the cache keeps them.
  mutable std::map<Cell, std::weak_ptr<const SurveyedTile>> checked_;
};

}  // namespace underfoot
