shader_type spatial;

#include "island.gdshaderinc"
