"""Skia driver, with the files and output that replay.h describes.

Each frame is recorded as an SkPicture before timing. What is timed is its playback plus one Python call
for each target in the frame and the clock. Building paths and shaders is not timed, which favours Skia.
"""

import time
from typing import Any

import numpy as np
import skia

from recorder import (
    BLEND,
    BLIT,
    CLEAR,
    CLIP,
    CONIC,
    CURVE,
    FRAME,
    IMAGE,
    LINEAR,
    MOVE,
    PATH,
    PATTERN,
    RECT,
    RRECT,
    SCALE,
    SOLID,
    STROKE,
    TARGET,
    H,
    W,
)

Rect, FAST = skia.Rect.MakeXYWH, skia.Canvas.kFast_SrcRectConstraint
ops, pixels = np.fromfile("ops").tolist(), np.fromfile("pixels", np.uint8)
arrays, images, opaque = [], [], []
surfaces: list[Any] = []
frames: list[list[tuple[Any, Any]]] = [[]]
recorder, target, paint, at = skia.PictureRecorder(), 0, skia.Paint(), 0
blend_mode = skia.BlendMode.kSrcOver


def begin() -> Any:
    canvas = recorder.beginRecording(Rect(0, 0, 2 * W, 2 * H))
    canvas.save()
    return canvas


def shaded(shader: Any) -> Any:
    return skia.Paint(AntiAlias=True, Shader=shader)


c = begin()
while at < len(ops):
    op, a = ops[at], ops[at + 2 : at + 2 + int(ops[at + 1])]
    at += 2 + len(a)
    if op == IMAGE:
        _, w, h, solid, offset = map(int, a)
        array = (pixels[offset : offset + 4 * w * h] if offset >= 0 else np.zeros(4 * w * h, np.uint8)).reshape(h, w, 4)
        info = skia.ImageInfo.Make(
            w, h, skia.kBGRA_8888_ColorType, skia.kOpaque_AlphaType if solid else skia.kPremul_AlphaType
        )
        arrays.append(array)
        opaque.append(solid)
        images.append(skia.Image.MakeRasterData(info, skia.Data.MakeWithoutCopy(array), 4 * w))
        surfaces.append(
            skia.Surface.MakeRasterDirect(info.makeAlphaType(skia.kPremul_AlphaType), array) if offset < 0 else None
        )
    elif op in (FRAME, TARGET):
        c.restore()
        frames[-1].append((recorder.finishRecordingAsPicture().playback, surfaces[target].getCanvas()))
        c = begin()
        if op == FRAME:
            frames.append([])
        else:
            target = int(a[0])
    elif op == CLIP:
        c.restore()
        c.save()
        c.clipRect(Rect(*a))
    elif op == CLEAR:
        c.clear(0)
    elif op == BLEND:
        blend_mode = skia.BlendMode.kScreen if a[0] else skia.BlendMode.kSrcOver
    elif op == SOLID:
        paint = skia.Paint(AntiAlias=True, Color=int(a[0]))
    elif op == LINEAR:
        paint = shaded(
            skia.GradientShader.MakeLinear([tuple(a[1:3]), tuple(a[3:5])], [int(v) for v in a[6::2]], a[5::2])
        )
    elif op == CONIC:
        turn = skia.Matrix.RotateDeg(-90, skia.Point(*a[:2]))
        paint = shaded(skia.GradientShader.MakeSweep(*a[:2], [int(v) for v in a[3::2]], a[2::2], localMatrix=turn))
    elif op == PATTERN:
        paint = shaded(images[int(a[0])].makeShader())
    elif op == RECT:
        aliased = skia.Paint(paint)
        aliased.setAntiAlias(False)
        c.drawRect(Rect(*a[:4]), aliased)
    elif op == RRECT:
        c.drawRoundRect(Rect(*a[:4]), a[4], a[4], paint)
    elif op == PATH:
        path, j = skia.Path(), 0
        while j < len(a):
            n = 7 if a[j] == CURVE else 3
            (path.cubicTo if n == 7 else path.moveTo if a[j] == MOVE else path.lineTo)(*a[j + 1 : j + n])
            j += n
        c.drawPath(path, paint)
    elif op == STROKE:
        c.drawPath(
            skia.Path.Polygon([skia.Point(*p) for p in zip(a[1::2], a[2::2], strict=True)], False),
            skia.Paint(
                AntiAlias=True,
                Color=paint.getColor(),
                Style=skia.Paint.kStroke_Style,
                StrokeWidth=a[0],
                StrokeCap=skia.Paint.kRound_Cap,
                StrokeJoin=skia.Paint.kRound_Join,
            ),
        )
    elif op == BLIT:  # a clipped whole image takes the fast sprite path; a source rectangle would not
        c.save()
        c.clipRect(Rect(a[5], a[6], a[3], a[4]))
        mode = skia.BlendMode.kSrc if opaque[int(a[0])] else blend_mode
        c.drawImage(images[int(a[0])], a[5] - a[1], a[6] - a[2], skia.SamplingOptions(), skia.Paint(BlendMode=mode))
        c.restore()
    elif op == SCALE:
        image = images[int(a[0])]
        c.drawImageRect(
            image,
            skia.Rect(image.bounds()),
            Rect(*a[1:5]),
            skia.SamplingOptions(skia.FilterMode.kLinear),
            skia.Paint(Alphaf=a[5]),
            FAST,
        )

print(skia.__version__)
for playback, canvas in frames[0]:
    playback(canvas)
with open("frames", "wb") as out:
    began = time.thread_time()
    for n in range(15):
        ms = []
        for i, frame in enumerate(frames[1:-1]):
            t = time.thread_time_ns()
            for playback, canvas in frame:
                playback(canvas)
            ms.append((time.thread_time_ns() - t) / 1e6)
            if n == 0 and i in (0, 60, 120, 239):
                out.write(arrays[0].tobytes())
        print(*ms)
        if time.thread_time() - began > 0.8:
            break
