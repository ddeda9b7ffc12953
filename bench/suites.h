#pragma once

#include "harness/session.h"

namespace bench {

void add_draw_benchmarks(Benchmarks& all);
void add_scaling_benchmarks(Benchmarks& all);

}  // namespace bench
