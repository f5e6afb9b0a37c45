/* Makes what a mesh lacks. Each step takes time in proportion to the triangles. */
#pragma once

#include "asset/model.h"

/* Merges equal vertices. */
void geometry_weld(Geometry *geometry);
/* Smooth over gentle edges, sharp at creases. */
void geometry_make_normals(Geometry *geometry);
/* Projects the picture through the thinnest side of `bounds`, so that there is no seam. */
void geometry_make_uvs(Geometry *geometry, const Bounds *bounds);
/* From the normals and UVs. A vertex on a mirror seam becomes two. */
void geometry_make_tangents(Geometry *geometry);

/* A unit vector, or zero if there is no direction to keep. Unlike cglm's, it takes the very small. */
vec3s direction_of(vec3s vector);
