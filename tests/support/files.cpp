#include "support/files.hpp"

#include <tinyexr.h>

#include <cstdlib>
#include <random>

#include "underfoot/pipeline/disk.hpp"

extern "C" unsigned char* stbi_zlib_compress(unsigned char* data, int size, int* compressed_size, int quality);

namespace underfoot::test {
namespace {

std::string big_endian(std::size_t number, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(number >> (8 * bytes));
  return text;
}

/// The checksum is left at zero, since the decoder does not read it.
std::string png_chunk(const std::string& kind, const std::string& data) {
  return big_endian(data.size(), 4) + kind + data + big_endian(0, 4);
}

std::string take_bytes(unsigned char* data, std::size_t size) {
  const std::unique_ptr<unsigned char, void (*)(void*)> owned(data, std::free);
  return {data, data + size};
}

}  // namespace

std::optional<std::string> MemoryFiles::read(const std::string& path) const {
  const auto found = files.find(path);
  return found == files.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::vector<std::string>> MemoryFiles::list(const std::string& folder) const {
  std::vector<std::string> names;
  for (const auto& [path, bytes] : files) {
    if (folder_of(path) == folder + "/") names.push_back(path.substr(folder.size() + 1));
  }
  return names.empty() ? std::nullopt : std::optional(names);
}

ScratchFolder::ScratchFolder()
    : path_(std::filesystem::temp_directory_path() /
            native_path("underfoot é 岩 " + std::to_string(std::random_device()()))) {
  std::filesystem::create_directories(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void ScratchFolder::write(const std::string& name, const std::string& bytes) const { write_file(*this / name, bytes); }

std::string ScratchFolder::read(const std::string& name) const { return read_file(*this / name); }

std::string read_file(const std::string& path) { return DiskReader().read(path).value_or("missing: " + path); }
std::string in_project(const std::string& path) { return PROJECT_FOLDER "/" + path; }
std::string in_shared(const std::string& path) { return in_project("../shared/" + path); }
bool has_shared() { return std::filesystem::exists(in_shared("heightmaps")); }

std::string png_of(const Grid<int>& samples, int bits) {
  std::string rows;
  for (std::size_t index = 0; index < samples.values.size(); ++index) {
    if (index % samples.columns == 0) rows += '\0';
    rows += big_endian(samples.values[index], bits / 8);
  }
  std::vector<unsigned char> raw(rows.begin(), rows.end());
  int size = 0;
  unsigned char* packed = stbi_zlib_compress(raw.data(), static_cast<int>(raw.size()), &size, 5);
  const std::string header =
      big_endian(samples.columns, 4) + big_endian(samples.rows, 4) + big_endian(bits, 1) + big_endian(0, 4);
  return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) + png_chunk("IDAT", take_bytes(packed, size)) +
         png_chunk("IEND", "");
}

std::string exr_of(Grid<float> samples) {
  auto* plane = reinterpret_cast<unsigned char*>(samples.values.data());
  EXRImage image{};
  image.images = &plane;
  image.width = samples.columns;
  image.height = samples.rows;
  image.num_channels = 1;
  EXRChannelInfo channel{"Y"};
  int type = TINYEXR_PIXELTYPE_FLOAT;
  EXRHeader header{};
  header.num_channels = 1;
  header.channels = &channel;
  header.pixel_types = header.requested_pixel_types = &type;
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  unsigned char* data = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&image, &header, &data, nullptr);
  return take_bytes(data, size);
}

}  // namespace underfoot::test
