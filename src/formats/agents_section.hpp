#pragma once

#include "formats/json.hpp"
#include "underfoot/geometry/agent.hpp"

namespace underfoot {

/// One entry of a file's `agents`.
AgentProfile read_agent(const std::string& name, const JsonValue& value);

}  // namespace underfoot
