package store

import (
	"encoding/json"
	"errors"
	"sync"

	jsonv2 "github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"github.com/klauspost/compress/zstd"
)

// packer keeps large values as compressed JSON. Its coders start on first use.
type packer struct {
	encoder func() (*zstd.Encoder, error)
	decoder func() (*zstd.Decoder, error)
}

func newPacker() *packer {
	return &packer{
		encoder: sync.OnceValues(func() (*zstd.Encoder, error) {
			return zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest),
				zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<19))
		}),
		decoder: sync.OnceValues(func() (*zstd.Decoder, error) { return zstd.NewReader(nil) }),
	}
}

func (p *packer) pack(v any) ([]byte, error) {
	data, jsonErr := json.Marshal(v)
	encoder, err := p.encoder()
	if err := errors.Join(jsonErr, err); err != nil {
		return nil, err
	}
	return encoder.EncodeAll(data, nil), nil
}

// unpacking hands a column's JSON to decode.
func (p *packer) unpacking(decode func(data []byte) error) scanner {
	return func(src any) error {
		decoder, err := p.decoder()
		if err != nil {
			return err
		}
		packed, _ := src.([]byte)
		data, err := decoder.DecodeAll(packed, nil)
		if err != nil {
			return err
		}
		return decode(data)
	}
}

func (p *packer) into(v any) scanner {
	return p.unpacking(func(data []byte) error { return unmarshal(data, v) })
}

// unmarshal is by far quicker than encoding/json, which counts for a run's thousands of checks.
func unmarshal(data []byte, v any) error {
	return jsonv2.Unmarshal(data, v, jsonv1.FormatDurationAsNano(true))
}
