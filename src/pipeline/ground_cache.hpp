#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "pipeline/ground_store.hpp"

namespace underfoot {

/// Keeps ground that is slow to make, in memory while anything uses it and on the disk after that. Whatever it holds
/// can be made again. For any thread.
class GroundCache {
 public:
  struct Settings {
    /// On the disk. With none, nothing is stored.
    std::string folder;
    /// Looked in next, through the world's own reader: a game's pack has it.
    std::string shipped_folder{};
    /// Ground of no more samples than this is quicker to make than to store.
    double least_samples = 513.0 * 513;
    /// Ground of more is left on the disk, and read by tile.
    double whole_samples = 2049.0 * 2049;
    /// Past either of these, the grounds that were opened longest ago are deleted.
    std::size_t most_grounds = 16;
    double most_bytes = 4e9;
  };

  explicit GroundCache(Settings settings) : settings_(std::move(settings)) {}

  /// Null if it is not there, or is damaged.
  std::shared_ptr<const StoredGround> find(std::uint64_t key, const std::shared_ptr<const FileReader>& files);
  /// What `make` gives, unless another thread or process has made it meanwhile.
  std::shared_ptr<const StoredGround> make(std::uint64_t key, const std::function<StoredGround(Progress&)>& make,
                                           unsigned threads, Progress& progress);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// The name of a ground's own folder.
  static std::string name_of(std::uint64_t key);
  /// How many it has had to make.
  [[nodiscard]] std::size_t made_count() const { return made_count_; }

 private:
  struct Known {
    std::weak_ptr<const StoredGround> ground;
    std::shared_ptr<std::atomic<bool>> is_damaged;
  };

  [[nodiscard]] std::optional<StoredGround> open(const std::string& folder, std::uint64_t key,
                                                 const std::shared_ptr<const FileReader>& files) const;
  StoredGround store(std::uint64_t key, StoredGround made, unsigned threads, Progress& progress);
  /// Throws CannotStore.
  StoredGround write(std::uint64_t key, const StoredGround& made, unsigned threads, Progress& progress);
  bool is_damaged(std::uint64_t key);
  std::shared_ptr<const StoredGround> remember(std::uint64_t key, StoredGround ground);
  /// Spares those that are in use.
  void delete_oldest(std::uint64_t kept);

  Settings settings_;
  std::mutex mutex_;
  std::condition_variable finished_;
  std::map<std::uint64_t, Known> known_;
  std::set<std::uint64_t> making_;
  std::atomic<std::size_t> made_count_ = 0;
};

}  // namespace underfoot
