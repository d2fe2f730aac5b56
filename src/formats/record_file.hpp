#pragma once

#include <span>
#include <string>
#include <string_view>

#include "piece/record.hpp"

namespace underfoot {

inline constexpr std::string_view record_suffix = ".record.json";
/// In a kit's folder.
inline constexpr std::string_view kit_rules_name = "kit.rules.json";

Record read_record(std::string_view text);
std::string write_record(const Record& record);
KitRules read_kit_rules(std::string_view text);

/// `{"ok", "pieces": [{"id", "ok", "faults", "warnings", "steps"}]}`
std::string write_reviews(std::span<const Review> reviews);

/// In 64 hexadecimal digits.
std::string sha256_of(std::string_view bytes);
/// The same for JSON's values. Line ends, spacing, comments, the spelling of numbers, and the order and letter case of
/// keys make no difference. Throws an Error if it is not JSON.
std::string sha256_of_values(std::string_view json);

}  // namespace underfoot
