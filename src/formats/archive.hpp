#pragma once

// Values as bytes: each member in the order that its type's `members` gives. Numbers are little-endian, and a list or
// a text begins with its length.

#include <bit>
#include <cstring>
#include <memory>
#include <ranges>

#include "underfoot/base/error.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot::archive {

static_assert(std::endian::native == std::endian::little);

/// Nothing that is saved lies further from the origin, though the tiles round a world pass its limit.
inline constexpr double reach_m = 4 * world_limit_m;

template <typename Type, typename Wanted>
concept Is = std::same_as<std::remove_const_t<Type>, Wanted>;

/// A list of these is one block of bytes.
template <typename Item>
inline constexpr bool is_plain = std::is_arithmetic_v<Item>;

void members(auto& io, Is<Vec3> auto& one) { io(one.x, one.y, one.z); }
void members(auto& io, Is<Plane> auto& one) { io(one.normal, one.offset); }
void members(auto& io, Is<Polytope> auto& one) { io(one.points, one.planes); }
void members(auto& io, Is<Fault> auto& one) { io(one.file, one.place, one.problem, one.remedy); }

struct Writer {
  std::string bytes;

  void operator()(const auto&... values) { (write(values), ...); }

  template <typename Value>
  void write(const Value& value) {
    if constexpr (std::is_scalar_v<Value> || is_plain<Value>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::ranges::range<Value>) {
      write(static_cast<std::uint32_t>(value.size()));
      if constexpr (is_plain<typename Value::value_type>) {
        bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
      } else {
        for (const auto& item : value) write(item);
      }
    } else if constexpr (requires { value.has_value(); }) {
      write(value.has_value());
      if (value) write(*value);
    } else if constexpr (requires { *value; }) {
      write(*value);
    } else {
      members(*this, value);
    }
  }
};

/// What a Reader throws at bytes that no Writer made.
struct Damaged : std::runtime_error {
  Damaged() : std::runtime_error("damaged") {}
};

struct Reader {
  std::string_view bytes;

  void operator()(auto&... values) { (read(values), ...); }

  template <typename Value>
  Value next() {
    Value value{};
    read(value);
    return value;
  }

  void read(bool& value) { value = next<std::uint8_t>() != 0; }

  void read(Vec3& value) {
    members(*this, value);
    if (!(glm::length(value) < reach_m)) throw Damaged();
  }

  template <typename Value>
  void read(Value& value) {
    if constexpr (std::is_scalar_v<Value> || is_plain<Value>) {
      take(&value, sizeof value);
    } else if constexpr (std::ranges::range<Value>) {
      read_list(value);
    } else if constexpr (requires { value.has_value(); }) {
      if (next<bool>()) value = next<typename Value::value_type>();
    } else if constexpr (requires { *value; }) {
      using Held = std::remove_const_t<typename Value::element_type>;
      value = std::make_shared<const Held>(next<Held>());
    } else {
      members(*this, value);
    }
  }

 private:
  void take(void* into, std::size_t size) {
    if (bytes.size() < size) throw Damaged();
    bytes.copy(static_cast<char*>(into), size);
    bytes.remove_prefix(size);
  }

  /// The count is not trusted with memory: a list grows only by what is there to read.
  template <typename List>
  void read_list(List& list) {
    using Item = List::value_type;
    const std::size_t count = next<std::uint32_t>();
    const std::size_t room = std::min(count, bytes.size() / sizeof(Item));
    if constexpr (is_plain<Item>) {
      list.resize(room);
      take(list.data(), count * sizeof(Item));
    } else {
      list.reserve(room);
      for (std::size_t index = 0; index < count; ++index) list.push_back(next<Item>());
    }
  }
};

}  // namespace underfoot::archive
