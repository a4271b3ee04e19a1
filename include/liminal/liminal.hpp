// Everything that docs/library.md describes.
#pragma once

#include "liminal/check.hpp"
#include "liminal/files.hpp"
#include "liminal/generate.hpp"
#include "liminal/player.hpp"
#include "liminal/ray.hpp"
#include "liminal/renderer.hpp"
#include "liminal/route.hpp"
