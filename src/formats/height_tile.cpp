// A checksum, and then each height's bits less those of the one above it, in meshoptimizer's vertex codec. That takes
// differences along the row in turn, and decodes at over a gigabyte a second.
#include "formats/height_tile.hpp"

#include <meshoptimizer.h>

#include <bit>
#include <cstring>
#include <vector>

#include "base/checksum.hpp"

namespace underfoot {
namespace {

constexpr std::size_t sum_size = sizeof(std::uint64_t);

std::uint64_t sum_of(std::string_view encoded, std::uint64_t salt) {
  return hash(hash(checksum(encoded), encoded.size()), salt);
}

}  // namespace

std::string write_height_tile(const Grid<float>& heights, std::uint64_t salt) {
  const auto columns = static_cast<std::size_t>(heights.columns);
  std::vector<std::uint32_t> words(heights.values.size());
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::uint32_t above = index < columns ? 0 : std::bit_cast<std::uint32_t>(heights.values[index - columns]);
    words[index] = std::bit_cast<std::uint32_t>(heights.values[index]) - above;
  }
  std::string bytes(sum_size + meshopt_encodeVertexBufferBound(words.size(), sizeof words[0]), '\0');
  bytes.resize(sum_size + meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(&bytes[sum_size]),
                                                     bytes.size() - sum_size, words.data(), words.size(),
                                                     sizeof words[0]));
  const std::uint64_t sum = sum_of(std::string_view(bytes).substr(sum_size), salt);
  std::memcpy(bytes.data(), &sum, sum_size);
  return bytes;
}

std::optional<Grid<float>> read_height_tile(std::string_view bytes, const glm::ivec2& size, std::uint64_t salt) {
  std::uint64_t sum = 0;
  if (bytes.copy(reinterpret_cast<char*>(&sum), sum_size) < sum_size) return std::nullopt;
  bytes.remove_prefix(sum_size);
  if (sum != sum_of(bytes, salt)) return std::nullopt;
  std::vector<std::uint32_t> words(static_cast<std::size_t>(size.x) * size.y);
  if (meshopt_decodeVertexBuffer(words.data(), words.size(), sizeof words[0],
                                 reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()) != 0) {
    return std::nullopt;
  }
  for (std::size_t index = size.x; index < words.size(); ++index) words[index] += words[index - size.x];
  Grid<float> heights(size.x, size.y);
  std::memcpy(heights.values.data(), words.data(), words.size() * sizeof words[0]);
  return heights;
}

}  // namespace underfoot
