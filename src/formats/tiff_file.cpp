#include "formats/tiff_file.hpp"

#include <array>
#include <cstdio>
#include <cstring>

namespace underfoot {

TiffFile::TiffFile(std::string_view bytes, double memory_limit) : bytes_(bytes) {
  const auto read = [](thandle_t handle, void* into, tmsize_t size) {
    TiffFile& file = *static_cast<TiffFile*>(handle);
    const std::size_t count =
        file.bytes_.copy(static_cast<char*>(into), size, std::min<std::uint64_t>(file.position_, file.bytes_.size()));
    file.position_ += count;
    return static_cast<tmsize_t>(count);
  };
  const auto seek = [](thandle_t handle, toff_t offset, int from) -> toff_t {
    TiffFile& file = *static_cast<TiffFile*>(handle);
    if (from != SEEK_CUR) file.position_ = from == SEEK_END ? file.bytes_.size() : 0;
    return file.position_ += offset;
  };
  const auto size = [](thandle_t handle) -> toff_t { return static_cast<TiffFile*>(handle)->bytes_.size(); };
  const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; };
  const auto note_error = [](TIFF*, void* handle, const char*, const char* format, va_list arguments) {
    std::array<char, 160> text{};
    if (std::vsnprintf(text.data(), text.size(), format, arguments) > 0)
      static_cast<TiffFile*>(handle)->error_ = text.data();
    return 1;
  };
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), static_cast<tmsize_t>(memory_limit));
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note_error, this);
  // It warns of every GeoTIFF tag.
  TIFFOpenOptionsSetWarningHandlerExtR(
      options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
  tiff_.reset(TIFFClientOpenExt(
      "TIFF", "rm", this, read, write, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr, options.get()));
  if (!tiff_) fail();
}

std::string TiffFile::text(std::uint32_t tag) const {
  const std::span<const char> letters = list<char>(tag, TIFF_ASCII);
  return {letters.begin(), std::ranges::find(letters, '\0')};
}

std::pair<const void*, std::size_t> TiffFile::items(std::uint32_t tag, TIFFDataType type) const {
  const TIFFField* field = TIFFFindField(get(), tag, type);
  const void* first = nullptr;
  if (field == nullptr) return {};
  // How the count comes back depends on whether this version of libtiff knows the tag.
  if (TIFFFieldPassCount(field) == 0) {
    if (type != TIFF_ASCII || TIFFGetField(get(), tag, &first) == 0) return {};
    return {first, std::strlen(static_cast<const char*>(first))};
  }
  std::uint32_t count = 0;
  std::uint16_t short_count = 0;
  const int status = TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? TIFFGetField(get(), tag, &count, &first)
                                                                 : TIFFGetField(get(), tag, &short_count, &first);
  return {first, status != 0 && first != nullptr ? count + short_count : 0};
}

}  // namespace underfoot
