cbuffer Tint { float4 tint; };
