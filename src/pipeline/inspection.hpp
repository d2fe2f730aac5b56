#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/listings.hpp"
#include "pipeline/records.hpp"

namespace underfoot {

/// The files beside one manifest. Each is read once, so all who ask see the same bytes. For one thread.
class PieceFolder final : public FileReader {
 public:
  /// Throws an Error unless `manifest` is named as one. With no `listings`, it holds only what is `put`.
  PieceFolder(const std::string& manifest, const Listings* listings);

  /// By bare name, in any letter case. Anything in another folder is missing.
  [[nodiscard]] std::optional<std::string> read(const std::string& name) const override;
  [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& /*folder*/) const override {
    return std::nullopt;
  }
  void put(const OutputFile& file) { bytes_[file.name] = file.bytes; }

  /// As a record holds it. Empty if the file is missing. Throws an Error if the manifest is not JSON.
  [[nodiscard]] std::string digest_of(const std::string& name) const;
  [[nodiscard]] std::string path_of(const std::string& name) const { return path_in(folder, name); }

  std::string folder;
  std::string id;
  std::string manifest_name;
  std::string model_name;
  std::string record_name;

 private:
  /// Reads the file, and gives the name by which it was found.
  std::string load(const std::string& name) const;  // NOLINT(modernize-use-nodiscard)

  const Listings* listings_;
  mutable std::map<std::string, std::optional<std::string>> bytes_;
};

struct Inspection {
  /// They stop at one that leaves nothing to check.
  std::vector<Step> checks;
  /// The names of the files that the piece is made of.
  std::vector<std::string> files;
};

/// Runs every check.
Inspection inspect(const PieceFolder& folder, const KitRules& rules);

/// Nothing if there is none. Throws an Error if it is damaged.
std::optional<Record> load_record(const PieceFolder& folder);

/// What still holds of a record, for the files as they are now.
std::vector<Step> lasting_steps(const Record& record, const PieceFolder& folder, Warnings& dropped);

/// Adds the checks and then `own` to the steps of `record`, and gives it as the only file.
ReviewedPiece check_and_record(const PieceFolder& folder, Record record, std::span<const Step> own,
                               const KitRules& rules);

/// Adds to the piece a copy of the folder's file `name`, under a name that ends in `.bak`, and a warning that says so.
void keep_a_copy(const PieceFolder& folder, const std::string& name, ReviewedPiece& piece);

/// `review_piece`, for one of many pieces.
ReviewedPiece review_piece(const std::string& manifest, const Listings& listings, const KitRules& rules);

}  // namespace underfoot
