shader_type spatial;

#define GROUND
#include "island.gdshaderinc"
