#include "gen/methods/method.h"

const Builder *builder_for(MethodCode method)
{
    static const Builder *const builders[] = {
        [METHOD_FULL] = &full_builder,
        [METHOD_ADDITIVE] = &additive_builder,
        [METHOD_PATTERNS] = &patterns_builder,
    };
    return builders[method];
}
