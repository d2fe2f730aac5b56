// Eight bytes of name, the format, the size and hash of the rest, and then each member in the order below.
// Numbers are little-endian, and a list or a text begins with its length.
#include "underfoot/formats/nav_file.hpp"

#include "underfoot/base/hash.hpp"

namespace underfoot {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view file_start = "UFNAV\r\n\x1a";
constexpr std::uint64_t format = 1;

[[noreturn]] void damaged() { throw Error("", "the navigation file is cut off or damaged", "build it again"); }

template <typename Type, typename Wanted>
concept Is = std::same_as<std::remove_const_t<Type>, Wanted>;

void members(auto& io, Is<Vec3> auto& one) { io(one.x, one.y, one.z); }
void members(auto& io, Is<Box> auto& one) { io(one.min, one.max); }
void members(auto& io, Is<Plane> auto& one) { io(one.normal, one.offset); }
void members(auto& io, Is<Polytope> auto& one) { io(one.points, one.planes); }
void members(auto& io, Is<Fault> auto& one) { io(one.file, one.place, one.problem, one.remedy); }
void members(auto& io, Is<MapSpace> auto& one) { io(one.units_per_m); }
void members(auto& io, Is<Patch> auto& one) {
  io(one.polygon, one.floor, one.ceiling, one.headroom_m, one.kind, one.no_step);
}
void members(auto& io, Is<Obstruction> auto& one) { io(one.face.plane, one.face.polygon, one.no_step, one.two_sided); }
void members(auto& io, Is<Gate> auto& one) { io(one.name, one.leaves); }
void members(auto& io, Is<GivenLink> auto& one) {
  io(one.kind, one.name, one.from, one.to, one.two_way, one.velocity, one.gravity, one.is_steady);
}
void members(auto& io, Is<Navigation> auto& one) {
  io(one.patches, one.obstructions, one.gates, one.links, one.starts, one.is_sealed, one.warnings);
}
void members(auto& io, Is<Portal> auto& one) { io(one.from, one.to, one.beyond, one.back); }
void members(auto& io, Is<Tread> auto& one) { io(one.polygon, one.floor, one.portals, one.gates, one.no_step); }
void members(auto& io, Is<Spot> auto& one) { io(one.tread, one.at); }
void members(auto& io, Is<Link> auto& one) {
  io(one.kind, one.name, one.from, one.to, one.two_way, one.arc, one.gates);
}
void members(auto& io, Is<WalkMesh> auto& one) { io(one.agent, one.treads, one.links, one.warnings); }
void members(auto& io, Is<SavedNavigation> auto& one) { io(one.space, one.navigation, one.meshes); }
void members(auto& io, Is<AgentProfile> auto& one) {
  io(one.name, one.radius_m, one.height_m, one.step_m, one.slope_deg, one.drop_m, one.jump_height_m,
     one.jump_distance_m, one.ledge_m);
}

struct Writer {
  std::string bytes;

  void operator()(const auto&... values) { (write(values), ...); }

  template <typename Value>
  void write(const Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::ranges::range<Value>) {
      write(static_cast<std::uint32_t>(value.size()));
      for (const auto& item : value) write(item);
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
    if (!(glm::length(value) < 4 * world_limit_m)) damaged();
  }

  template <typename Value>
  void read(Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      if (bytes.size() < sizeof value) damaged();
      bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
      bytes.remove_prefix(sizeof value);
    } else if constexpr (std::ranges::range<Value>) {
      // The count is not trusted with memory: a list grows only by what is there to read.
      const auto count = next<std::uint32_t>();
      value.reserve(std::min<std::size_t>(count, bytes.size() / sizeof(value[0])));
      for (std::uint32_t index = 0; index < count; ++index) value.push_back(next<typename Value::value_type>());
    } else if constexpr (requires { value.has_value(); }) {
      if (next<bool>()) read(value.emplace());
    } else if constexpr (requires { *value; }) {
      using Held = std::remove_const_t<typename Value::element_type>;
      value = std::make_shared<const Held>(next<Held>());
    } else {
      members(*this, value);
    }
  }
};

std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t sum = 0;
  for (std::size_t at = 0; at < bytes.size(); at += 8) {
    std::uint64_t word = 0;
    bytes.copy(reinterpret_cast<char*>(&word), sizeof word, at);
    sum = hash(sum, word);
  }
  return sum;
}

void require(bool is_sound) {
  if (!is_sound) damaged();
}

bool is_floor(const Plane& plane) { return plane.normal.y > 0 && std::isfinite(plane.offset); }

void check(const Navigation& navigation) {
  for (const Patch& patch : navigation.patches) {
    require(patch.polygon.size() >= 3 && is_floor(patch.floor) && patch.kind <= Patch::Kind::abyss);
    require(patch.ceiling ? is_floor(patch.ceiling->flipped()) : patch.headroom_m == infinity);
  }
  for (const Obstruction& obstruction : navigation.obstructions) require(obstruction.face.polygon.size() >= 3);
  for (const GivenLink& link : navigation.links) require(link.kind <= LinkKind::custom && std::abs(link.gravity) < 1e6);
}

void check(const WalkMesh& mesh, std::size_t gate_count) {
  validate(mesh.agent, "agent");
  const auto are_gates = [&](const std::vector<std::uint32_t>& gates) {
    return std::ranges::all_of(gates, [&](std::uint32_t gate) { return gate < gate_count; });
  };
  for (const Tread& tread : mesh.treads) {
    require(tread.polygon.size() >= 3 && is_floor(tread.floor) && are_gates(tread.gates));
    for (const Portal& portal : tread.portals)
      require(portal.beyond < mesh.treads.size() && portal.back < mesh.treads[portal.beyond].portals.size());
  }
  for (const Link& link : mesh.links) {
    require(link.kind <= LinkKind::custom && std::max(link.from.tread, link.to.tread) < mesh.treads.size() &&
            are_gates(link.gates));
  }
}

}  // namespace

bool is_nav_file(std::string_view bytes) { return bytes.starts_with(file_start.substr(0, 5)); }

std::string write_nav_file(const SavedNavigation& saved) {
  Writer body;
  body(saved);
  Writer head{std::string(file_start)};
  head(format, static_cast<std::uint64_t>(body.bytes.size()), checksum(body.bytes));
  return head.bytes + body.bytes;
}

SavedNavigation read_nav_file(std::string_view bytes) {
  if (!is_nav_file(bytes)) throw Error("", "the file is not saved navigation", "give one that Underfoot wrote");
  require(bytes.starts_with(file_start));
  Reader reader{bytes.substr(file_start.size())};
  if (reader.next<std::uint64_t>() > format)
    throw Error("", "the navigation file is of a later format", "update Underfoot");
  const auto size = reader.next<std::uint64_t>();
  const auto sum = reader.next<std::uint64_t>();
  require(size == reader.bytes.size() && sum == checksum(reader.bytes));
  auto saved = reader.next<SavedNavigation>();
  require(!saved.space || Range{1, 1000}.contains(saved.space->units_per_m));
  check(*saved.navigation);
  for (const auto& mesh : saved.meshes) check(*mesh, saved.navigation->gates.size());
  return saved;
}

}  // namespace underfoot
