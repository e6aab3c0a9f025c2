"""Reads a trace with Perfetto's own schema, and prints its samples and counters as totals."""

import collections
import sys

from google.protobuf.unknown_fields import UnknownFieldSet
from perfetto.protos.perfetto.trace.perfetto_trace_pb2 import Trace, TrackEvent


def check_known(message):
    assert not len(UnknownFieldSet(message)), message
    for field, value in message.ListFields():
        if field.message_type:
            for part in value if hasattr(value, "extend") else [value]:
                check_known(part)


with open(sys.argv[1], "rb") as file:
    trace = Trace.FromString(file.read())
check_known(trace)

tracks, threads, totals = {}, {}, collections.Counter()
interned = collections.defaultdict(dict)
for packet in trace.packet:
    for field, entries in packet.interned_data.ListFields():
        interned[field.name].update((entry.iid, entry) for entry in entries)
    if packet.HasField("track_descriptor"):
        track = tracks[packet.track_descriptor.uuid] = packet.track_descriptor
        threads[track.thread.tid] = track.thread.thread_name
    if packet.track_event.type == TrackEvent.TYPE_COUNTER:
        track, value = tracks[packet.track_event.track_uuid], packet.track_event.double_counter_value
        totals[f"{track.name} = {value:g} {track.counter.unit_name}"] += 1
    if packet.HasField("perf_sample"):
        path = [threads[packet.perf_sample.tid]]
        for frame_id in interned["callstacks"][packet.perf_sample.callstack_iid].frame_ids:
            frame = interned["frames"][frame_id]
            assert interned["mappings"][frame.mapping_id].build_id in interned["build_ids"]
            path.append(interned["function_names"][frame.function_name_id].str.decode())
        totals[";".join(path)] += 1
for what, count in totals.items():
    print(what, count)
