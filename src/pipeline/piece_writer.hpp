#pragma once

#include <memory>

#include "pipeline/records.hpp"

namespace underfoot {

class Listings;

/// Writes pieces that have just been made into a folder, and loses nothing that a user has changed in earlier ones of
/// the same ids.
class PieceWriter {
 public:
  PieceWriter(std::string folder, KitRules rules);
  PieceWriter(const PieceWriter&) = delete;
  PieceWriter& operator=(const PieceWriter&) = delete;
  ~PieceWriter();

  /// `made` is from `record_new_piece`. An earlier manifest keeps its edited keys and its comments, and a model or
  /// texture that was changed is kept as a copy. Returns what was written. Throws an Error, and writes nothing, if the
  /// earlier manifest or record cannot be read.
  ReviewedPiece write(ReviewedPiece made) const;  // NOLINT(modernize-use-nodiscard)

 private:
  std::string folder_;
  KitRules rules_;
  DiskReader disk_;
  std::unique_ptr<const Listings> listings_;
};

}  // namespace underfoot
