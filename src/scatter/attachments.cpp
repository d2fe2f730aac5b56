#include "scatter/attachments.hpp"

#include "base/hash.hpp"
#include "scatter/candidate.hpp"

namespace underfoot {
namespace {

/// The numbers are part of the format.
enum class SocketSalt : std::uint8_t { chance = 0, piece = 1, yaw = 2, scale = 3 };

std::vector<std::uint32_t> attached_pieces(const Rule& rule, const Attachment& settings, const std::string& place) {
  std::vector<std::uint32_t> pieces;
  for (const std::string& id : settings.pieces) {
    pieces.push_back(static_cast<std::uint32_t>(rule.piece_names.index_of(id, place)));
    if (!rule.pieces[pieces.back()].blocks()) continue;
    throw Error(place, "\"" + id + "\" has solids, which would break the gap",
                R"(give it "walk_over": true, or a class with no collision)");
  }
  return pieces;
}

/// By piece: whether `on` names it or its class.
std::vector<bool> hosts_of(const Rule& rule, const Attachment& settings, const std::string& place) {
  const Names classes = names_of("class", rule.input.settings.classes, &PieceClass::name);
  std::vector<bool> hosts(rule.pieces.size(), settings.on.empty());
  for (const std::string& name : settings.on) {
    const std::optional<std::size_t> piece_class = classes.find(name);
    if (!piece_class && !rule.piece_names.find(name)) {
      std::vector<std::string> known;
      known.reserve(rule.input.settings.classes.size() + rule.input.kit.size());
      for (const PieceClass& each : rule.input.settings.classes) known.push_back(each.name);
      for (const Piece& each : rule.input.kit) known.push_back(each.id);
      throw Error(place, "\"" + name + "\" is no class and no piece", Names("host", known).suggest(name));
    }
    if (!piece_class) hosts[rule.piece_names.index_of(name, place)] = true;
    for (std::size_t piece = 0; piece < hosts.size() && piece_class; ++piece) {
      if (rule.pieces[piece].piece_class == *piece_class) hosts[piece] = true;
    }
  }
  return hosts;
}

/// Returns whether the rule can take any of the piece's sockets.
bool offer_sockets(Rule& rule, std::size_t index, const Attachment& settings) {
  RulePiece& piece = rule.pieces[index];
  const std::vector<Socket>& sockets = rule.input.kit[index].sockets;
  const std::size_t before = piece.offers.size();
  for (std::uint32_t socket = 0; socket < sockets.size(); ++socket) {
    const auto is_its_kind = [&](const std::string& kind) {
      return lower_case(kind) == lower_case(sockets[socket].kind);
    };
    if (std::ranges::none_of(settings.sockets, is_its_kind)) continue;
    piece.offers.emplace_back(socket, rule.attachments.size());
    for (const Pose& pose : piece.poses) {
      piece.socket_reach_m = std::max(piece.socket_reach_m, glm::length(pose.transform * sockets[socket].at) + 0.01);
    }
  }
  return piece.offers.size() > before;
}

void add_attachment(Rule& rule, const std::string& name, const Attachment& settings, Warnings& warnings) {
  const std::string place = "scatter.attachments." + name + ".";
  RuleAttachment made{hash_text(hash_text(rule.place_seed, "attachment"), lower_case(name)),
                      attached_pieces(rule, settings, place + "pieces"),
                      std::vector<bool>(rule.input.biomes.all().size(), settings.biomes.empty()),
                      settings.chance,
                      settings.scale,
                      sin_cos_deg(settings.slope_max_deg).cos - 1e-9};
  for (const std::string& biome : settings.biomes) {
    made.biomes[rule.input.biomes.names().index_of(biome, place + "biomes")] = true;
  }
  const std::vector<bool> hosts = hosts_of(rule, settings, place + "on");
  std::vector<std::string> kinds;
  bool is_used = false;
  for (std::size_t host = 0; host < hosts.size(); ++host) {
    if (!hosts[host]) continue;
    for (const Socket& socket : rule.input.kit[host].sockets) kinds.push_back(socket.kind);
    if (!offer_sockets(rule, host, settings)) continue;
    is_used = true;
    RuleClass& host_class = rule.classes[rule.pieces[host].piece_class];
    host_class.socket_reach_m =
        std::max(host_class.socket_reach_m, rule.pieces[host].socket_reach_m * rule.pieces[host].largest_scale);
    for (const std::uint32_t piece : made.pieces) host_class.attached_classes.insert(rule.pieces[piece].piece_class);
  }
  if (!is_used) {
    std::ranges::sort(kinds);
    kinds.erase(std::ranges::unique(kinds).begin(), kinds.end());
    warnings.push_back(
        {"", place + "socket", "none of its hosts has a socket of this kind, so nothing is attached",
         kinds.empty() ? "add sockets to their manifests" : Names("kind", kinds).suggest(settings.sockets.front())});
  }
  rule.attachments.push_back(std::move(made));
}

Socket in_surface(const Transform& host, const Socket& socket) {
  const Vec3 direction = host.basis * socket.direction;
  const double length = glm::length(direction);
  return {socket.kind, host * socket.at, length > 0 && length < infinity ? direction / length : Vec3(0, 1, 0)};
}

Placement attached(const Rule& rule, const RuleAttachment& attachment, Placement host, const Socket& socket,
                   std::uint64_t random) {
  // As among a site's variants, a piece that joins the list takes only its own share.
  const auto draw = [&](std::uint32_t piece) {
    return hash(hash(random, static_cast<std::uint64_t>(SocketSalt::piece)), rule.pieces[piece].salt);
  };
  const std::uint32_t piece = *std::ranges::max_element(attachment.pieces, {}, draw);
  const double own_scale = attachment.scale.at(unit(hash(random, static_cast<std::uint64_t>(SocketSalt::scale))));
  Placement made = host;
  made.host_piece = host.piece;
  made.piece = piece;
  made.piece_class = rule.pieces[piece].piece_class;
  made.pose = 0;
  made.blocks = false;
  made.up = rule.pieces[piece].leans ? socket.direction : Vec3(0, 1, 0);
  made.yaw_deg = static_cast<double>(hash(random, static_cast<std::uint64_t>(SocketSalt::yaw)) % 36000) / 100;
  made.scale = std::max(round_to(own_scale * host.scale, 1000), 0.001);
  made.radius_m = rule.pieces[piece].poses[0].radius_m * made.scale;
  const Vec3 at = socket.at - made.up * (rule.input.kit[piece].sink_m * made.scale);
  // Sinking along a slant would move it sideways, out of the reach that queries allow for.
  made.at = {round_to(socket.at.x, 1000), at.y, round_to(socket.at.z, 1000)};
  return made;
}

}  // namespace

void prepare_attachments(Rule& rule, Warnings& warnings) {
  for (const auto& [name, settings] : rule.input.settings.attachments) add_attachment(rule, name, settings, warnings);
  for (RulePiece& piece : rule.pieces) std::ranges::sort(piece.offers);
}

std::vector<Socket> sockets_of(const Rule& rule, const Placement& host) {
  const Transform transform = transform_of(rule, host);
  std::vector<Socket> sockets;
  for (const Socket& socket : rule.input.kit.at(host.piece).sockets) sockets.push_back(in_surface(transform, socket));
  return sockets;
}

void attach_to(const Rule& rule, const Placement& host, std::optional<std::size_t> piece_class,
               std::vector<Placement>& placements) {
  const RulePiece& piece = rule.pieces[host.piece];
  if (piece.offers.empty()) return;
  const std::uint64_t host_random = hash(hash(piece.salt, host.site.column, host.site.row), host.copy);
  std::optional<std::uint32_t> taken;
  for (const auto& [index, which] : piece.offers) {
    const RuleAttachment& attachment = rule.attachments[which];
    const std::uint64_t random = hash(hash(attachment.seed, host_random), index);
    const double roll = unit(hash(random, static_cast<std::uint64_t>(SocketSalt::chance)));
    if (taken == index || !attachment.biomes[host.biome] || roll >= attachment.chance) continue;
    const Socket socket = in_surface(transform_of(rule, host), rule.input.kit[host.piece].sockets[index]);
    if (socket.direction.y < attachment.least_up) continue;
    taken = index;
    Placement made = attached(rule, attachment, host, socket, random);
    made.socket = static_cast<std::int32_t>(index);
    // Queries end with the ground, so a socket that hangs over its edge stays bare.
    if (!rule.input.surface->bounds().contains(flatten(made.at))) continue;
    if (!piece_class || made.piece_class == *piece_class) placements.push_back(made);
  }
}

}  // namespace underfoot
