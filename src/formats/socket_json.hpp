#pragma once

#include "formats/json_write.hpp"
#include "underfoot/piece/piece.hpp"

namespace underfoot {

inline Json json_of(const Socket& socket) {
  return {{"kind", socket.kind}, {"at", json_of(socket.at)}, {"dir", json_of(socket.direction)}};
}

}  // namespace underfoot
