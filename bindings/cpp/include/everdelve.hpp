// Everdelve for C++17: owning handles and result values over everdelve.h, with no exceptions or
// RTTI. MIT OR Apache-2.0.
//
// Each method is the C function of the same name, whose comment gives its units, limits and
// outcomes. Constants are the C header's.
#pragma once

#include "everdelve/config.hpp"
#include "everdelve/wfc.hpp"
#include "everdelve/world.hpp"
