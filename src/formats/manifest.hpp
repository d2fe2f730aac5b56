#pragma once

#include <string>
#include <string_view>

#include "underfoot/base/error.hpp"
#include "underfoot/piece/piece.hpp"

namespace underfoot {

inline constexpr std::string_view manifest_suffix = ".piece.json";

/// Reads `<id>.piece.json`. Unknown keys are allowed, and one that looks like a slip gets a warning.
Piece read_manifest(std::string_view text, const std::string& id, Warnings& warnings);
std::string write_manifest(const Piece& piece);

}  // namespace underfoot
