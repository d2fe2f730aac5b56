#include "pipeline/piece_writer.hpp"

#include <fmt/format.h>

#include <array>

#include "formats/manifest.hpp"
#include "formats/manifest_merge.hpp"
#include "formats/record_file.hpp"
#include "pipeline/inspection.hpp"

namespace underfoot {
namespace {

/// Whether the folder's file is as Underfoot made it.
bool is_untouched(const PieceFolder& folder, const Record& record, const std::string& name) {
  if (record.generated.contains(name)) return folder.digest_of(name).starts_with(record.generated.at(name));
  const bool was_made = std::ranges::count(record.steps, Step::Kind::work, &Step::kind) > 0;
  return was_made && std::ranges::count(record.steps, "edit", &Step::name) == 0 && record.files.contains(name) &&
         record.files.at(name) == folder.digest_of(name);
}

/// Stands in for what was made, where no record says. What follows from the model counts as Underfoot's, and any other
/// difference as the user's. Clears `is_sure` if that may drop an edit.
KeyHashes likely_base(const KeyHashes& earlier, const KeyHashes& made, bool& is_sure) {
  KeyHashes base;
  for (const auto& [key, hash] : made) {
    if (!earlier.contains(key)) continue;
    const std::array measured{"footprint_m", "height_m", "sink_m", "collision", "lods", "sockets", "opening_m"};
    base[key] = std::ranges::count(measured, key) > 0 ? earlier.at(key) : hash;
    is_sure = is_sure && base[key] == hash;
  }
  return base;
}

/// The earlier manifest with the new one's values, but for the user's edits.
std::string merged_manifest(const PieceFolder& folder, const Record& record, const std::string& made,
                            ReviewedPiece& extras) {
  const std::string path = folder.path_of(folder.manifest_name);
  const std::string earlier = *folder.read(folder.manifest_name);
  KeyHashes base = record.generated;
  std::erase_if(base, [](const auto& entry) { return entry.first.find('.') != std::string::npos; });
  bool is_sure = true;
  if (base.empty())
    base = is_untouched(folder, record, folder.manifest_name)
               ? key_hashes_of(earlier)
               : likely_base(key_hashes_of(earlier), key_hashes_of(made), is_sure);
  if (!is_sure) keep_a_copy(folder, folder.manifest_name, extras);
  MergedManifest merged = merge_manifest(base, earlier, made);
  Warnings for_the_checks;
  read_manifest(merged.text, folder.id, for_the_checks);
  for (const std::string& key : merged.conflicts)
    extras.review.warnings.push_back({path, key, "your value is kept, though the piece was made with another",
                                      "to start afresh, delete the manifest and make the piece again"});
  return std::move(merged.text);
}

}  // namespace

void keep_a_copy(const PieceFolder& folder, const std::string& name, ReviewedPiece& piece) {
  const std::string bytes = *folder.read(name);
  std::string copy = name + ".bak";
  for (int number = 2; folder.read(copy).value_or(bytes) != bytes; ++number)
    copy = fmt::format("{}.{}.bak", name, number);
  piece.files.insert(piece.files.begin(), {copy, bytes});
  piece.review.warnings.push_back({folder.path_of(name), "",
                                   "this may have had changes of yours, and is kept as " + copy,
                                   "delete that once you have what you want from it"});
}

PieceWriter::PieceWriter(std::string folder, KitRules rules)
    : folder_(std::move(folder)), rules_(std::move(rules)), listings_(std::make_unique<Listings>(disk_)) {}
PieceWriter::~PieceWriter() = default;

ReviewedPiece PieceWriter::write(ReviewedPiece made) const {
  PieceFolder folder(path_in(folder_, made.review.id + std::string(manifest_suffix)), listings_.get());
  const Record earlier = load_record(folder).value_or(Record());
  Record record = read_record(made.files.back().bytes);
  OutputFile& manifest =
      *std::ranges::find(made.files, made.review.id + std::string(manifest_suffix), &OutputFile::name);
  ReviewedPiece extras;
  for (const OutputFile& file : std::span(made.files).first(made.files.size() - 1)) {
    if (&file != &manifest && folder.read(file.name).value_or(file.bytes) != file.bytes &&
        !is_untouched(folder, earlier, file.name))
      keep_a_copy(folder, file.name, extras);
  }
  const std::string as_made = manifest.bytes;
  if (folder.read(folder.manifest_name)) {
    manifest.bytes = in_file(folder.path_of(folder.manifest_name),
                             [&] { return merged_manifest(folder, earlier, as_made, extras); });
  }

  for (const OutputFile& file : made.files) folder.put(file);
  Record theirs = earlier;
  std::erase_if(theirs.steps, [](const Step& step) { return step.kind != Step::Kind::own; });
  std::vector<Step> own = lasting_steps(theirs, folder, extras.review.warnings);
  std::erase_if(own, [](const Step& step) { return step.kind != Step::Kind::own; });
  if (manifest.bytes != as_made || !own.empty()) {
    std::erase_if(record.steps, [](const Step& step) { return step.kind == Step::Kind::check; });
    if (manifest.bytes != as_made) record.steps.push_back({"edit", "the earlier manifest's edits are kept"});
    ReviewedPiece checked = check_and_record(folder, std::move(record), own, rules_);
    made.review = std::move(checked.review);
    made.files.back() = std::move(checked.files.front());
  }
  made.files.insert(made.files.begin(), extras.files.begin(), extras.files.end());
  std::ranges::move(extras.review.warnings, std::back_inserter(made.review.warnings));
  write_files(folder_, made.files);
  return made;
}

}  // namespace underfoot
