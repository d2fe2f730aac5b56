#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/base/files.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {

/// Finds files in any letter case, as a kit is loaded. It lists a folder once, however many pieces ask.
/// Threads may share it.
class Listings {
 public:
  explicit Listings(const FileReader& files) : files_(&files) {}

  [[nodiscard]] const FileReader& files() const { return *files_; }

  /// The name that the file has in the folder.
  [[nodiscard]] std::optional<std::string> find(const std::string& folder, const std::string& name) const {
    const std::scoped_lock lock(mutex_);
    if (!folders_.contains(folder)) {
      const std::vector<std::string> stored = files_->list(folder).value_or(std::vector<std::string>{});
      folders_[folder] = {stored, Names("file", stored)};
    }
    const Listing& listing = folders_.at(folder);
    const std::optional<std::size_t> found = listing.names.find(name);
    return found ? std::optional(listing.stored[*found]) : std::nullopt;
  }

 private:
  struct Listing {
    std::vector<std::string> stored;
    Names names;
  };

  const FileReader* files_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Listing> folders_;
};

}  // namespace underfoot
