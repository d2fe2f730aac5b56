#pragma once

namespace underfoot::cli {

/// Runs the verb that the arguments name, and gives the exit status. They are UTF-8.
int run(int argc, const char* const* argv);

}  // namespace underfoot::cli
