#pragma once

#include <optional>

#include "snapshot.hpp"

namespace underfoot::godot {

/// A world's pieces, as they were at one moment. For any thread.
class NativeKit final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeKit";

  std::optional<Snapshot::Pieces> contents;
  /// See `WorldFile::godot_keys`.
  std::map<std::string, std::string> godot_keys;

  /// What Godot needs to know of each piece, by id.
  [[nodiscard]] Dictionary pieces() const;
  /// Mesh `n` of its `glb` is LOD `n`. Stone and plants get their textures apart from it, as `maps` by LOD, surface and
  /// kind.
  [[nodiscard]] Dictionary model(const std::string& id) const;
  [[nodiscard]] Dictionary sway_map(const std::string& id) const;
  /// The corners of each.
  [[nodiscard]] Array solids(const std::string& id) const;

 private:
  [[nodiscard]] std::size_t index_of(const std::string& id) const;
};

}  // namespace underfoot::godot
