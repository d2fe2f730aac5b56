// Each vertex has its own weights in its second UVs: how far it sways, and how much it flutters, as a leaf does.
shader_type spatial;
render_mode cull_disabled;

#define HAS_WEIGHTS

#include "plant.gdshaderinc"
