#include "native_strokes.hpp"

#include "classes.hpp"
#include "formats/strokes_file.hpp"
#include "pipeline/layer_files.hpp"

namespace underfoot::godot {
namespace {

Layer::Kind kind_of(bool is_paint) { return is_paint ? Layer::Kind::paint : Layer::Kind::sculpt; }

}  // namespace

Dictionary NativeStrokes::load(const std::string& path, bool is_paint, const ScriptReader& files) {
  strokes = load_strokes(path, kind_of(is_paint), files);
  return Value::dictionary();
}

Dictionary NativeStrokes::save(bool is_paint) const {
  return Value::dictionary({{"bytes", Value::bytes(write_strokes(*strokes, kind_of(is_paint)))}});
}

ClassBinding bind_native_strokes() {
  using Self = NativeStrokes;
  return bind_class<Self>({bind_method("load", &Self::load, "path", "is_paint", "files"),
                           bind_method("save", &Self::save, "is_paint"), bind_method("copy", &Self::copy, "other"),
                           bind_method("is_same", &Self::is_same, "other")});
}

}  // namespace underfoot::godot
