#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace underfoot {

/// The largest file that is read.
inline constexpr double file_limit_bytes = 2e9;

/// Where files come from: a disk, a game's pack, or memory. Paths are UTF-8, with `/` between folders.
/// It may be called from several threads at once.
class FileReader {
 public:
  virtual ~FileReader() = default;

  /// The file's bytes, or nothing if it cannot be read.
  [[nodiscard]] virtual std::optional<std::string> read(const std::string& path) const = 0;
  /// The names of the files in a folder, in any order, or nothing if there is no such folder.
  [[nodiscard]] virtual std::optional<std::vector<std::string>> list(const std::string& folder) const = 0;
  /// The path of the file or folder that `path` names in any letter case, or else `path`. Windows opens a file by any,
  /// so what is typed there has to be looked for elsewhere.
  [[nodiscard]] virtual std::string as_stored(const std::string& path) const { return path; }

  /// What a file system knows of a file without reading it.
  struct Version {
    /// In bytes.
    std::uint64_t size = 0;
    /// Of its last change, in any unit.
    std::int64_t time = 0;
  };
  /// Tells cheaply whether a large file has changed. Without it, the file is read to find out.
  [[nodiscard]] virtual std::optional<Version> version(const std::string& /*path*/) const { return std::nullopt; }
};

/// The path of `name` as a file in `folder` means it. A `name` that is absolute, or has a scheme such as `res://`,
/// stands alone. Backslashes count as `/`.
std::string path_in(std::string_view folder, std::string name);
/// `path` without its last part, but with the slash before that.
std::string folder_of(std::string_view path);
/// Its last part.
inline std::string file_name_of(const std::string& path) { return path.substr(folder_of(path).size()); }

}  // namespace underfoot
