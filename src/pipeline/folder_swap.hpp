#pragma once

#include <filesystem>
#include <vector>

#include "underfoot/pipeline/disk.hpp"

namespace underfoot {

/// Gives `folder`, which has no link in its path, all of the files in one step. False if the system or the file system
/// cannot swap two folders, and then nothing has changed.
bool write_by_swapping(const std::filesystem::path& folder, const std::vector<OutputFile>& files);

}  // namespace underfoot
