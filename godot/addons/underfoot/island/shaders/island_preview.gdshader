shader_type spatial;

#define PREVIEW
#include "island.gdshaderinc"
