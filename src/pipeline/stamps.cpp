#include "pipeline/stamps.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "formats/manifest.hpp"
#include "pipeline/heightmap_folder.hpp"
#include "pipeline/part_cache.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// A file that is typed may be saved twice within one tick of the disk's clock, and is seldom larger than this.
constexpr std::uint64_t small_bytes = 1U << 16U;

std::optional<std::uint64_t> quick_stamp(const std::string& path, const FileReader& files) {
  const std::optional<FileReader::Version> version = files.version(path);
  if (!version || version->size < small_bytes) return std::nullopt;
  return hash(version->size, static_cast<std::uint64_t>(version->time));
}

std::uint64_t stamp_of_bytes(const std::optional<std::string>& bytes, const std::string& path,
                             const FileReader& files) {
  return bytes ? fingerprint_of(*bytes) : fingerprint_of_missing(path, files);
}

std::uint64_t stamp_of_file(const std::string& path, const FileReader& files) {
  const std::optional<std::uint64_t> quick = quick_stamp(path, files);
  return quick ? *quick : stamp_of_bytes(files.read(path), path, files);
}

/// Editors and file managers leave files of their own in a folder, and those do not count.
std::uint64_t stamp_of_names(const std::optional<std::vector<std::string>>& names, const std::string& folder,
                             const FileReader& files) {
  if (!names) return fingerprint_of_missing(folder, files);
  std::uint64_t sum = 1;
  for (const std::string& name : *names) {
    const bool is_of_a_piece = lower_case(name).ends_with(manifest_suffix) || lower_case(name).ends_with(".glb");
    if ((is_of_a_piece && !name.starts_with('.')) || heightmap_tile_named(name)) sum += fingerprint_of(name);
  }
  return sum;
}

}  // namespace

std::optional<std::string> StampingReader::read(const std::string& path) const {
  // The stamp is taken first, so a file that is saved meanwhile counts as changed.
  const std::optional<std::uint64_t> quick = quick_stamp(path, *files_);
  if (quick) note({path, false, *quick});
  std::optional<std::string> bytes = files_->read(path);
  if (!quick) note({path, false, stamp_of_bytes(bytes, path, *files_)});
  return bytes;
}

std::optional<std::vector<std::string>> StampingReader::list(const std::string& folder) const {
  std::optional<std::vector<std::string>> names = files_->list(folder);
  note({folder, true, stamp_of_names(names, folder, *files_)});
  return names;
}

std::string StampingReader::as_stored(const std::string& path) const {
  std::string stored = files_->as_stored(path);
  // Something of the very name may come later, and would then be the one that is meant.
  if (stored != path) std::ignore = list(path);
  return stored;
}

std::optional<FileReader::Version> StampingReader::version(const std::string& path) const {
  const std::optional<Version> version = files_->version(path);
  if (version && version->size >= small_bytes) stamp(path);
  return version;
}

std::uint64_t StampingReader::stamp(const std::string& path) const {
  const Source source{path, false, stamp_of_file(path, *files_)};
  note(source);
  return source.fingerprint;
}

void StampingReader::note(const Source& source) const {
  const std::scoped_lock lock(mutex_);
  if (known_.emplace(source.path, source.is_folder).second) sources_.push_back(source);
}

void StampingReader::note(std::span<const Source> sources) const {
  for (const Source& source : sources) note(source);
}

std::vector<Source> StampingReader::sources() const {
  const std::scoped_lock lock(mutex_);
  return sources_;
}

bool are_current(std::span<const Source> sources, const FileReader& files) {
  return std::ranges::all_of(sources, [&](const Source& source) {
    return source.fingerprint == (source.is_folder ? stamp_of_names(files.list(source.path), source.path, files)
                                                   : stamp_of_file(source.path, files));
  });
}

std::uint64_t fingerprint_of(std::span<const Source> sources) {
  std::uint64_t sum = 0;
  for (const Source& source : sources) sum += source.is_folder ? 0 : hash_text(source.fingerprint, source.path);
  return sum;
}

}  // namespace underfoot
