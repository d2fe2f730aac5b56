#pragma once

#include <fmt/core.h>

#include "underfoot/base/error.hpp"
#include "underfoot/formats/image.hpp"

namespace underfoot {

// What the readers of each kind of image share.

inline const unsigned char* data_of(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

[[noreturn]] inline void damaged_image(std::string_view reason) {
  throw Error("", fmt::format("the image is cut off or damaged ({})", reason), "export or copy it again");
}

inline void require_size(double columns, double rows, const ImageOptions& options) {
  require_at_most("", std::max(columns, rows), image_limit, "samples along a side", "scale the image down");
  require_at_most("", columns * rows, options.samples_limit, "samples", "scale the image down");
}

ImageChannel read_exr(std::string_view bytes, const ImageOptions& options);

}  // namespace underfoot
