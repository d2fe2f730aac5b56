#pragma once

#include <string>
#include <vector>

namespace underfoot::cli {

/// Gives each file's name the letter case that it has on disk. Windows opens it in any, but a piece's id is its name.
std::vector<std::string> as_on_disk(std::vector<std::string> paths);

}  // namespace underfoot::cli
