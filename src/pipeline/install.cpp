#include "pipeline/install.hpp"

#include <map>
#include <set>

#include "formats/manifest.hpp"
#include "formats/record_file.hpp"
#include "pipeline/folder_change.hpp"
#include "pipeline/inspection.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// Nothing unless `name` ends with `suffix`. macOS leaves "._" twins of files, which are no one's.
std::optional<std::string> stem_of(const std::string& name, std::string_view suffix) {
  if (!lower_case(name).ends_with(suffix) || name.starts_with('.')) return std::nullopt;
  return name.substr(0, name.size() - suffix.size());
}

/// Who has each file of a kit, by its name in lower case, since many file systems tell no difference.
class Holders {
 public:
  /// The pieces of these `ids` are about to be replaced.
  Holders(const std::string& kit, const std::set<std::string>& ids) : kit_(kit) {
    const DiskReader disk;
    for (const std::string& name : disk.list(kit).value_or(std::vector<std::string>{})) {
      holders_[lower_case(name)].name = name;
      const std::optional<std::string> id = stem_of(name, record_suffix);
      if (id) note_record(*id, ids.contains(*id), disk.read(path_in(kit, name)).value_or(""));
    }
  }

  /// Adds a fault for each of the piece's files that would spoil another's.
  void claim(ReviewedPiece& piece) {
    for (const OutputFile& file : piece.files) {
      Holder& holder = holders_[lower_case(file.name)];
      const std::string digest = sha256_of(file.bytes);
      const std::string path = path_in(kit_, holder.name);
      // The model, the manifest and the record come last, and are the piece's by their very names.
      const bool is_texture = &piece.files.back() - &file >= 3;
      if (is_texture && holder.id.empty() && holder.name == file.name && DiskReader().read(path) != file.bytes) {
        piece.review.faults.push_back({path, "", "no record holds this file, which would be replaced", "move it away"});
      } else if (!holder.name.empty() && holder.name != file.name) {
        piece.review.faults.push_back(
            {path, "", "this name differs from \"" + file.name + "\" only in letter case", "rename one of the two"});
      } else if (!holder.digest.empty() && holder.digest != digest) {
        piece.review.faults.push_back(
            {path, "", "the piece \"" + holder.id + "\" has another file of this name", "rename one of the two"});
      }
      holder = {file.name, piece.review.id, digest};
    }
  }

 private:
  struct Holder {
    std::string name;
    std::string id;
    std::string digest;
  };

  void note_record(const std::string& id, bool is_replaced, const std::string& text) {
    try {
      for (const auto& [name, digest] : read_record(text).files) {
        Holder& holder = holders_[lower_case(name)];
        if (!is_replaced || holder.id.empty()) holder = {name, id, is_replaced ? "" : digest};
      }
    } catch (const Error&) {
      // That is for `check_kit` to report, and must not stop the rest of the kit from being mended.
      return;
    }
  }

  std::string kit_;
  std::map<std::string, Holder> holders_;
};

/// Keeps a copy of each file of the piece's that was changed in the kit itself.
void keep_edits_in_kit(const std::string& kit, const Listings& listings, ReviewedPiece& piece) {
  const PieceFolder held(path_in(kit, piece.review.id + std::string(manifest_suffix)), &listings);
  const auto has_edit = [](std::span<const Step> steps) { return std::ranges::count(steps, "edit", &Step::name) > 0; };
  for (const auto& [name, digest] : read_record(piece.files.back().bytes).files) {
    if (!held.read(name)) continue;
    try {
      const std::string own = held.digest_of(name);
      Record record = load_record(held).value_or(Record());
      const bool was_edited_here =
          name == held.manifest_name && has_edit(record.steps) && !has_edit(piece.review.steps);
      if (own != digest && (own != record.files[name] || was_edited_here)) keep_a_copy(held, name, piece);
    } catch (const Error&) {
      // An install is how a damaged piece is mended.
      keep_a_copy(held, name, piece);
    }
  }
}

}  // namespace

std::vector<Review> install_pieces(std::span<const std::string> manifests, const std::string& kit,
                                   const KitRules& rules, unsigned threads, Progress& progress) {
  const DiskReader disk;
  const Listings listings(disk);
  std::vector<ReviewedPiece> pieces(manifests.size());
  progress.begin("checking", pieces.size());
  parallel_for(pieces.size(), threads, [&](std::size_t index) {
    pieces[index] = review_piece(manifests[index], listings, rules);
    progress.step();
  });
  std::set<std::string> ids;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    if (ids.insert(pieces[index].review.id).second) continue;
    throw Error({manifests[index], "", "an earlier manifest has the same id", "install one of them"});
  }

  const FolderChange change(kit);
  Holders holders(kit, ids);
  std::vector<Review> reviews;
  std::vector<OutputFile> files;
  for (ReviewedPiece& piece : pieces) holders.claim(piece);
  const bool are_good = std::ranges::all_of(pieces, [](const ReviewedPiece& piece) { return piece.review.is_good(); });
  for (ReviewedPiece& piece : pieces) {
    if (are_good) keep_edits_in_kit(kit, listings, piece);
    reviews.push_back(std::move(piece.review));
    std::ranges::move(piece.files, std::back_inserter(files));
  }
  if (are_good) change.write(files);
  return reviews;
}

std::vector<Review> check_kit(const std::string& kit, const FileReader& files, const KitRules& rules, unsigned threads,
                              Progress& progress) {
  std::optional<std::vector<std::string>> listed = files.list(kit);
  if (!listed) throw Error({kit, "", "there is no such folder", "check the path"});
  std::ranges::sort(*listed);
  const Names names("file", *listed);
  std::vector<std::string> manifests;
  std::vector<Review> orphans;
  for (const std::string& name : *listed) {
    if (stem_of(name, manifest_suffix)) manifests.push_back(name);
    const std::optional<std::string> id = stem_of(name, record_suffix);
    if (!id || names.find(*id + std::string(manifest_suffix))) continue;
    orphans.push_back({.id = *id,
                       .faults = {{path_in(kit, *id + std::string(manifest_suffix)), "",
                                   "the manifest is recorded, and is missing", "put it back, or remove its record"}}});
  }
  if (manifests.empty() && orphans.empty())
    throw Error({kit, "", "there is no <id>.piece.json here", "check the path"});

  const Listings listings(files);
  std::vector<Review> reviews(manifests.size());
  progress.begin("checking", reviews.size());
  parallel_for(reviews.size(), threads, [&](std::size_t index) {
    try {
      reviews[index] = review_piece(path_in(kit, manifests[index]), listings, rules).review;
    } catch (const Error& error) {
      reviews[index] = {.id = stem_of(manifests[index], manifest_suffix).value_or(""), .faults = {error.fault()}};
    }
    progress.step();
  });
  reviews.insert(reviews.end(), orphans.begin(), orphans.end());
  return reviews;
}

}  // namespace underfoot
