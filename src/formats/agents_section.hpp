#pragma once

#include "formats/json.hpp"
#include "underfoot/geometry/agent.hpp"

namespace underfoot {

/// One entry of a file's `agents`, which changes `agent`.
AgentProfile read_agent(const std::string& name, const JsonValue& value, AgentProfile agent = {});

}  // namespace underfoot
