#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "formats/part_file.hpp"
#include "underfoot/base/files.hpp"

namespace underfoot {

/// Notes a stamp of all that passes through it, by which a later change is found: a small file's contents, a large
/// one's size and time, and the names in a folder that a world could use. For any thread.
class StampingReader final : public FileReader {
 public:
  explicit StampingReader(const FileReader& files) : files_(&files) {}

  [[nodiscard]] std::optional<std::string> read(const std::string& path) const override;
  [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& folder) const override;
  [[nodiscard]] std::string as_stored(const std::string& path) const override;
  [[nodiscard]] std::optional<Version> version(const std::string& path) const override;

  /// Notes a file without giving its bytes.
  std::uint64_t stamp(const std::string& path) const;  // NOLINT(modernize-use-nodiscard)
  void note(std::span<const Source> sources) const;
  /// In the order in which they were first met.
  [[nodiscard]] std::vector<Source> sources() const;
  [[nodiscard]] const FileReader& unstamped() const { return *files_; }

 private:
  void note(const Source& source) const;

  const FileReader* files_;
  mutable std::mutex mutex_;
  mutable std::vector<Source> sources_;
  mutable std::set<std::pair<std::string, bool>> known_;
};

/// Whether each file and folder still has the stamp that a StampingReader noted.
bool are_current(std::span<const Source> sources, const FileReader& files);

/// Changes when any of the files does.
std::uint64_t fingerprint_of(std::span<const Source> sources);

/// What one load made from files, for the next to use again if those have not changed.
class Memo {
 public:
  template <typename Value>
  struct Made {
    std::shared_ptr<const Value> value;
    /// Of the files that it was made from.
    std::uint64_t fingerprint = 0;
  };

  /// What this memo or `earlier` has for `key`, or else `make(reader)`. Either way `files` notes the sources.
  template <typename Value, typename Make>
  Made<Value> get(std::uint64_t key, const Memo& earlier, const StampingReader& files, const Make& make) {
    if (const auto known = earlier.entries_.find(key); !entries_.contains(key) && known != earlier.entries_.end() &&
                                                       are_current(known->second.sources, files.unstamped())) {
      entries_.insert(*known);
    }
    if (!entries_.contains(key)) {
      const StampingReader own(files.unstamped());
      try {
        std::shared_ptr<const Value> value = make(own);
        entries_[key] = {std::move(value), own.sources()};
      } catch (...) {
        files.note(own.sources());
        throw;
      }
    }
    const Entry& entry = entries_.at(key);
    files.note(entry.sources);
    return {std::static_pointer_cast<const Value>(entry.value), fingerprint_of(entry.sources)};
  }

 private:
  struct Entry {
    std::shared_ptr<const void> value;
    std::vector<Source> sources;
  };

  std::map<std::uint64_t, Entry> entries_;
};

}  // namespace underfoot
