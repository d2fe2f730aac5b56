#pragma once

#include <functional>
#include <set>

#include "formats/part_file.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot {

/// Keeps the parts of a build in a folder, each with the files that it was made from. For one thread.
class PartCache {
 public:
  /// It keeps nothing.
  PartCache() = default;
  /// Parts that a program with another `stamp` made are made again.
  PartCache(std::string folder, std::uint64_t stamp) : folder_(std::move(folder)), stamp_(stamp) {}

  /// The part of that name, if it has the same key and its files are as they were. Otherwise what `make` gives, which
  /// must read only through the reader that it gets.
  template <typename Kept>
  Kept get(const std::string& name, std::uint64_t key, const FileReader& files,
           const std::function<Kept(const FileReader&)>& make) {
    const std::optional<std::string> saved = find(name, key, files);
    if (std::optional<Kept> kept = saved ? read_part<Kept>(*saved) : std::nullopt) return std::move(*kept);
    std::vector<Source> sources;
    Kept made = make(TracingReader(files, sources));
    if (!folder_.empty()) keep(name, key, std::move(sources), write_part(made));
    return made;
  }

  /// Notes the fingerprint of all that passes through it. For any thread.
  class TracingReader final : public FileReader {
   public:
    TracingReader(const FileReader& files, std::vector<Source>& sources) : files_(&files), sources_(&sources) {}

    [[nodiscard]] std::optional<std::string> read(const std::string& path) const override;
    [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& folder) const override;
    [[nodiscard]] std::string as_stored(const std::string& path) const override;

   private:
    const FileReader* files_;
    std::vector<Source>* sources_;
    mutable std::mutex mutex_;
  };

  [[nodiscard]] std::optional<std::string> find(const std::string& name, std::uint64_t key, const FileReader& files);
  void keep(const std::string& name, std::uint64_t key, std::vector<Source> sources, std::string bytes);

  /// Writes the new parts, and removes those that were not asked for. Throws an Error if it cannot write.
  void save() const;

  /// The names of the parts that were made anew.
  [[nodiscard]] const std::vector<std::string>& made() const { return made_; }

 private:
  std::string folder_;
  std::uint64_t stamp_ = 0;
  std::set<std::string> asked_;
  std::vector<std::string> made_;
  std::vector<OutputFile> unsaved_;
};

/// Of a file's bytes. It is never 0.
std::uint64_t fingerprint_of(std::string_view bytes);

/// Of a path that leads nowhere as it is typed. It changes when something comes in another letter case.
std::uint64_t fingerprint_of_missing(const std::string& path, const FileReader& files);

}  // namespace underfoot
