@tool
extends RefCounted
## The numbers that the native world and its scripts share.

## What it makes. Bit [code]1 << output[/code] of its status is set until that output has settled.
enum Output { GROUND_SOLIDS, PIECE_BODIES, GROUND_MESHES, BATCHES, NAVIGATION }
## A change's [code]kind[/code].
enum Change { GROUND_MESH, GROUND_SWAP, GROUND_SOLID, BATCH_GROUP, PIECE_BODY, REMOVAL, PROBLEM }
## What a viewer wants round it.
enum Wants { EVERYTHING, SOLIDS, SOLIDS_FIRST, FOOTING }

# The bits of its status.
const GROUND: int = 1 << Output.GROUND_SOLIDS | 1 << Output.GROUND_MESHES
const PIECES: int = 1 << Output.PIECE_BODIES | 1 << Output.BATCHES
const NAVIGATION: int = 1 << Output.NAVIGATION
const HAS_RESULT: int = 1 << 5
const IS_LOADING: int = 1 << 6
const AWAITED_SOLIDS_ARE_THERE: int = 1 << 7

## Each output may take this long in a frame while somebody is waiting for it, and the ground's meshes twice as long.
const HURRIED_USEC: int = 1200
