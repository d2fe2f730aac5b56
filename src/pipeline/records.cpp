#include "pipeline/records.hpp"

#include <fmt/format.h>

#include <array>

#include "formats/manifest.hpp"
#include "formats/manifest_merge.hpp"
#include "formats/record_file.hpp"
#include "pipeline/inspection.hpp"
#include "pipeline/reading.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

constexpr const char* record_again = "if that is as you want it, run \"underfoot piece record\" on the manifest";

bool has_step(std::span<const Step> steps, const std::string& name) {
  return std::ranges::any_of(steps, [&](const Step& step) { return lower_case(step.name) == lower_case(name); });
}

void note_outcomes(std::span<const Step> steps, const std::string& file, Review& review) {
  for (const Step& step : steps) {
    if (step.outcome == Step::Outcome::warned) review.warnings.push_back({file, step.name, step.result, ""});
    if (step.outcome != Step::Outcome::failed) continue;
    review.faults.push_back({file, step.name, "the step failed" + (step.result.empty() ? "" : ": " + step.result),
                             "mend the piece, then run \"underfoot piece record\" on the manifest"});
  }
}

/// The recorded files that are now missing or different.
std::vector<std::string> changed_files(const Record& record, const PieceFolder& folder) {
  std::vector<std::string> changed;
  for (const auto& [name, digest] : record.files) {
    if (digest.empty() || folder.digest_of(name) != digest) changed.push_back(name);
  }
  return changed;
}

/// Nothing, with a fault, unless the piece has a record of its own.
std::optional<Record> own_record(const PieceFolder& folder, std::vector<Fault>& faults) {
  try {
    std::optional<Record> record = load_record(folder);
    if (record && lower_case(record->id) == lower_case(folder.id)) return record;
    faults.push_back({folder.path_of(folder.record_name), "",
                      record ? "the record is of the piece \"" + record->id + "\"" : "the record is missing",
                      "run \"underfoot piece record\" on the manifest"});
  } catch (const Error& error) {
    faults.push_back(error.fault());
  }
  return std::nullopt;
}

void require_same_bytes(const Record& record, const PieceFolder& folder, std::vector<Fault>& faults) {
  try {
    for (const std::string& name : changed_files(record, folder)) {
      const bool is_there = folder.read(name).has_value();
      faults.push_back({folder.path_of(name), "",
                        is_there ? "the record was made for other bytes" : "the file is recorded, and is missing",
                        is_there ? record_again : "put it beside the manifest"});
    }
  } catch (const Error& error) {
    faults.push_back(error.fault());
  }
}

void require_steps(const Record& record, const KitRules& rules, const std::string& path, std::vector<Fault>& faults) {
  const std::vector<std::string> checks = check_names();
  for (const std::string& name : rules.steps) {
    if (has_step(record.steps, name)) continue;
    const std::string nearest =
        std::ranges::min(checks, {}, [&](const std::string& check) { return edit_distance(name, check); });
    const std::array<std::string, 3> remedies{
        "run \"underfoot piece record\" on the manifest", "did the rules mean \"" + nearest + "\"?",
        "run the step, and report one of your own with \"underfoot piece record --passed\""};
    faults.push_back(
        {path, name, "the record lacks this step", remedies[std::min<std::size_t>(edit_distance(name, nearest), 2)]});
  }
}

KitRules rules_of(const std::string& path, const std::string& folder, const Listings& listings) {
  std::string chosen = path;
  if (path.empty()) {
    const std::optional<std::string> stored = listings.find(folder, std::string(kit_rules_name));
    if (!stored) return {};
    chosen = path_in(folder, *stored);
  }
  return in_file(chosen, [&] { return read_kit_rules(read_whole(chosen, listings.files(), "file of rules")); });
}

ReviewedPiece record_as_it_is(const std::string& manifest, const Listings& listings, const KitRules& rules,
                              std::span<const Step> own) {
  const PieceFolder folder(manifest, &listings);
  std::ignore = read_whole(folder.path_of(folder.manifest_name), listings.files(), "manifest");
  Warnings unheard;
  in_file(manifest, [&] { read_manifest(read_whole(folder.manifest_name, folder, "manifest"), folder.id, unheard); });
  const std::optional<Record> earlier = load_record(folder);
  Warnings dropped;
  std::vector<Step> steps = earlier ? lasting_steps(*earlier, folder, dropped) : std::vector<Step>{};
  const std::vector<std::string> checks = check_names();
  for (const Step& step : own) {
    if (step.name.empty() || std::ranges::count(checks, lower_case(step.name)) > 0) {
      throw Error("step", "\"" + step.name + "\" cannot name a step of your own", "choose a name that no check has");
    }
  }
  std::erase_if(steps, [&](const Step& step) { return has_step(own, step.name); });
  std::erase_if(dropped, [&](const Fault& fault) { return has_step(own, fault.place); });
  ReviewedPiece made = check_and_record(
      folder, {.steps = std::move(steps), .generated = earlier.value_or(Record()).generated}, own, rules);
  // A file that has gone astray must not cost the piece its history.
  const auto is_incomplete = [](const Fault& fault) { return fault.place == "model" || fault.place == "textures"; };
  if (earlier && !changed_files(*earlier, folder).empty() && std::ranges::any_of(made.review.faults, is_incomplete)) {
    return {made.review};
  }
  made.review.warnings.insert(made.review.warnings.end(), dropped.begin(), dropped.end());
  return made;
}

}  // namespace

ReviewedPiece check_and_record(const PieceFolder& folder, Record record, std::span<const Step> own,
                               const KitRules& rules) {
  const Inspection found = inspect(folder, rules);
  record.id = folder.id;
  record.steps.insert(record.steps.end(), found.checks.begin(), found.checks.end());
  record.steps.insert(record.steps.end(), own.begin(), own.end());
  for (const std::string& name : found.files) record.files[name] = folder.digest_of(name);
  ReviewedPiece made{{folder.id, record.steps}, {{folder.record_name, write_record(record)}}};
  note_outcomes(record.steps, folder.path_of(folder.manifest_name), made.review);
  return made;
}

std::optional<Record> load_record(const PieceFolder& folder) {
  const std::optional<std::string> text = folder.read(folder.record_name);
  try {
    return text ? std::optional(read_record(*text)) : std::nullopt;
  } catch (const Error& error) {
    throw Error({folder.path_of(folder.record_name), error.fault().place, error.fault().problem,
                 "mend the record, or delete it with the steps that it holds and run \"underfoot piece record\""});
  }
}

std::vector<Step> lasting_steps(const Record& record, const PieceFolder& folder, Warnings& dropped) {
  const std::vector<std::string> changed = changed_files(record, folder);
  const bool has_same_model =
      record.files.contains(folder.model_name) && std::ranges::count(changed, folder.model_name) == 0;
  const std::vector<std::string> checks = check_names();
  std::vector<Step> steps;
  for (const Step& step : record.steps) {
    if (std::ranges::count(checks, lower_case(step.name)) > 0 || (step.name == "edit" && !changed.empty())) continue;
    // A failure stands until the step is run again.
    if (step.outcome == Step::Outcome::failed ||
        (has_same_model && (changed.empty() || step.kind == Step::Kind::work))) {
      steps.push_back(step);
    } else {
      dropped.push_back({folder.path_of(folder.record_name), step.name, "the step was for other bytes, and is dropped",
                         step.kind == Step::Kind::own ? "run it again" : ""});
    }
  }
  if (!changed.empty()) {
    steps.push_back({"edit", fmt::format("changed since the last record: {}", fmt::join(changed, ", "))});
  }
  return steps;
}

KitRules load_kit_rules(const std::string& path, const std::string& folder, const FileReader& files) {
  return rules_of(path, folder, Listings(files));
}

ReviewedPiece record_new_piece(const std::string& id, std::vector<OutputFile> files, std::vector<Step> work,
                               const std::string& folder, const KitRules& rules) {
  const std::string stem = lower_case(id.substr(0, id.find('.')));
  const bool is_port =
      stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] >= '1' && stem[3] <= '9';
  if (is_port || stem == "aux" || stem == "con" || stem == "nul" || stem == "prn") {
    throw Error("id", "no file on Windows can be named \"" + id + "\"", "choose another id");
  }
  PieceFolder in_memory(path_in(folder, id + std::string(manifest_suffix)), nullptr);
  Record record{.steps = std::move(work)};
  for (const OutputFile& file : files) {
    in_memory.put(file);
    record.generated.merge(file.name == in_memory.manifest_name
                               ? key_hashes_of(file.bytes)
                               : KeyHashes{{file.name, sha256_of(file.bytes).substr(0, short_hash_digits)}});
  }
  ReviewedPiece made = check_and_record(in_memory, std::move(record), {}, rules);
  files.push_back(std::move(made.files.front()));
  made.files = std::move(files);
  return made;
}

ReviewedPiece record_piece(const std::string& manifest, const FileReader& files, const KitRules& rules,
                           std::span<const Step> own) {
  return record_as_it_is(manifest, Listings(files), rules, own);
}

std::vector<Review> record_pieces(std::span<const std::string> manifests, const std::string& rules_path,
                                  std::span<const Step> own) {
  const DiskReader disk;
  const Listings listings(disk);
  std::vector<Review> reviews;
  for (const std::string& manifest : manifests) {
    const std::string folder = folder_of(path_in("", manifest));
    const ReviewedPiece piece = record_as_it_is(manifest, listings, rules_of(rules_path, folder, listings), own);
    write_files(folder, piece.files);
    reviews.push_back(piece.review);
  }
  return reviews;
}

ReviewedPiece review_piece(const std::string& manifest, const FileReader& files, const KitRules& rules) {
  return review_piece(manifest, Listings(files), rules);
}

ReviewedPiece review_piece(const std::string& manifest, const Listings& listings, const KitRules& rules) {
  const PieceFolder folder(manifest, &listings);
  std::ignore = read_whole(folder.path_of(folder.manifest_name), listings.files(), "manifest");
  ReviewedPiece piece{{folder.id}};
  Review& review = piece.review;
  const std::string record_path = folder.path_of(folder.record_name);
  const std::optional<Record> record = own_record(folder, review.faults);
  if (!record) return piece;
  review.steps = record->steps;
  require_same_bytes(*record, folder, review.faults);
  if (review.is_good()) note_outcomes(record->steps, record_path, review);
  if (review.is_good()) require_steps(*record, rules, record_path, review.faults);
  if (!review.is_good()) return piece;

  // The checks speak for themselves, and the kit's rules may be stricter than those of the record.
  const Inspection found = inspect(folder, rules);
  std::erase_if(review.warnings, [&](const Fault& warning) { return has_step(found.checks, warning.place); });
  note_outcomes(found.checks, manifest, review);
  for (const std::string& name : found.files) {
    if (!record->files.contains(name))
      review.faults.push_back({folder.path_of(name), "", "the record lacks this file", record_again});
    piece.files.push_back({name, read_whole(name, folder, "file")});
  }
  piece.files.push_back({folder.record_name, read_whole(folder.record_name, folder, "record")});
  return piece;
}

}  // namespace underfoot
