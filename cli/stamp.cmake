# Writes OUTPUT, which tells one build of LIBRARY from another.
file(SHA256 ${LIBRARY} hash)
string(SUBSTRING ${hash} 0 16 hash)
file(WRITE ${OUTPUT} "#include <cstdint>\nnamespace underfoot::cli {\nstd::uint64_t core_stamp() { return 0x${hash}; }\n}\n")
