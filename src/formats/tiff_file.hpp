#pragma once

#include <tiffio.h>

#include <memory>
#include <vector>

#include "formats/image_reading.hpp"

namespace underfoot {

/// The first picture of a TIFF in memory, through libtiff.
class TiffFile {
 public:
  /// `bytes` must outlive it. libtiff takes no block of memory larger than `memory_limit`.
  TiffFile(std::string_view bytes, double memory_limit);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }
  /// Throws an Error with libtiff's reason.
  [[noreturn]] void fail() const { damaged_image(error_.empty() ? "its samples cannot be read" : error_); }

  /// One of TIFF's own tags, or its default, or else 0.
  template <typename Number>
  [[nodiscard]] Number number(std::uint32_t tag) const {
    Number value = 0;
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

  /// A tag that libtiff need not know. Empty if it is absent or of another type.
  template <typename Item>
  [[nodiscard]] std::span<const Item> list(std::uint32_t tag, TIFFDataType type) const {
    const auto [first, count] = items(tag, type);
    return {static_cast<const Item*>(first), count};
  }
  [[nodiscard]] std::string text(std::uint32_t tag) const;

 private:
  [[nodiscard]] std::pair<const void*, std::size_t> items(std::uint32_t tag, TIFFDataType type) const;

  std::string_view bytes_;
  std::uint64_t position_ = 0;
  std::string error_;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace underfoot
