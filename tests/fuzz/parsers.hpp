#pragma once

#include <map>
#include <string>

namespace underfoot::test {

/// Reads any bytes, and uses what they give. It may refuse them, and must not fail in any other way.
using Parser = void (*)(const std::string& bytes);

/// By the name that scripts/check_release fuzzes it under.
const std::map<std::string, Parser>& parsers();

}  // namespace underfoot::test
