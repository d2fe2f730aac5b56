shader_type spatial;

#define LOW
#include "island.gdshaderinc"
