#pragma once

#include "arguments.hpp"
#include "script_reader.hpp"
#include "terrain/layers/strokes.hpp"

namespace underfoot::godot {

/// One state of a sculpt or paint layer's strokes. Copies share their tiles, so undo can keep many.
class NativeStrokes final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeStrokes";

  Dictionary load(const std::string& path, bool is_paint, const ScriptReader& files);
  /// Its file's `bytes`.
  [[nodiscard]] Dictionary save(bool is_paint) const;
  void copy(const NativeStrokes& other) { strokes = other.strokes; }
  [[nodiscard]] bool is_same(const NativeStrokes& other) const { return strokes == other.strokes; }

  std::shared_ptr<const Strokes> strokes = std::make_shared<const Strokes>();
};

}  // namespace underfoot::godot
