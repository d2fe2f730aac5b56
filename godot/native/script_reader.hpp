#pragma once

#include "mesh_values.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/files.hpp"
#include "underfoot/geometry/solid.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot::godot {

/// Reads through the addon's `files.gd`, and so from wherever Godot can: `res://`, a pack or the disk.
class ScriptReader final : public FileReader {
 public:
  static constexpr GDExtensionVariantType variant_type = GDEXTENSION_VARIANT_TYPE_OBJECT;

  explicit ScriptReader(Value files = {}) : files_(std::move(files)) {}

  [[nodiscard]] std::optional<std::string> read(const std::string& path) const override {
    const Value bytes = files_.call("read", {path});
    if (bytes.is_null()) return std::nullopt;
    return std::string(bytes.as_bytes());
  }

  [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& folder) const override {
    const Value listed = files_.call("list", {folder});
    if (listed.is_null()) return std::nullopt;
    std::vector<std::string> names;
    for (const Value& name : listed.items()) names.push_back(name.as_text());
    return names;
  }

  [[nodiscard]] std::string as_stored(const std::string& path) const override {
    const Value stored = files_.call("as_stored", {path});
    return stored.is_null() ? path : stored.as_text();
  }

  [[nodiscard]] std::optional<Version> version(const std::string& path) const override {
    const Value found = files_.call("locate", {path});
    if (const Value on_disk = found["on_disk"]; !on_disk.is_null()) return DiskReader().version(on_disk.as_text());
    if (found["size"].is_null()) return std::nullopt;
    return Version{static_cast<std::uint64_t>(found["size"].as_int()), found["time"].as_int()};
  }

 private:
  Value files_;
};

inline Value texts_of(const Warnings& warnings) {
  return Value::array(warnings, [](const Fault& warning) { return warning.text(); });
}

inline Value hull_value(const Polytope& hull) { return points_value(hull.points); }

}  // namespace underfoot::godot
