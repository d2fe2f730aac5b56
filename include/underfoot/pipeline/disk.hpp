#pragma once

#include <string>
#include <vector>

#include "underfoot/base/files.hpp"

namespace underfoot {

/// Reads the machine's own files. Throws an Error for one past the size limit.
class DiskReader final : public FileReader {
 public:
  [[nodiscard]] std::optional<std::string> read(const std::string& path) const override;
  [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& folder) const override;
  /// Throws an Error if it is not there as typed, and is in several other cases.
  [[nodiscard]] std::string as_stored(const std::string& path) const override;
  [[nodiscard]] std::optional<Version> version(const std::string& path) const override;
};

/// A file that is yet to be written.
struct OutputFile {
  /// Its path within the folder.
  std::string name;
  /// All of its content.
  std::string bytes;
};

/// Writes the files into `folder`, which is made if need be. None replaces an earlier file until all are written
/// whole, and each then does so in one step. Writers to one folder take turns. Throws an Error if it cannot.
void write_files(const std::string& folder, const std::vector<OutputFile>& files);

/// The same, for one file.
void write_file(const std::string& path, std::string bytes);

/// Throws an Error if writing `output` would replace `input`.
void refuse_to_overwrite(const std::string& input, const std::string& output);

}  // namespace underfoot
