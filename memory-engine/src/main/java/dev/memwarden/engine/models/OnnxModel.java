package dev.memwarden.engine.models;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A loaded model. It holds no text, so every vault in the JVM shares it, from any number of threads. */
final class OnnxModel implements EmbeddingModel {
    private static final Map<ModelFiles, OnnxModel> LOADED = new ConcurrentHashMap<>();

    private final OrtEnvironment environment;
    private final OrtSession session;
    private final WordPiece tokenizer;
    private final boolean firstToken;
    private final ModelInfo info;

    private OnnxModel(ModelFiles files) throws IOException, OrtException {
        try (InputStream in = files.openModel()) {
            Inference graph = Inference.open(files.name(), in);
            environment = graph.environment();
            session = graph.session();
        }
        try (InputStream in = files.openTokenizer()) {
            tokenizer = WordPiece.read(in);
        }
        firstToken = files.poolsFirstToken();
        info = new ModelInfo(files.id(), infer(new int[0]).length, WINDOW, firstToken ? "cls" : "mean");
    }

    /** A failure is not remembered, so a repaired file works without a restart. */
    static OnnxModel shared(ModelFiles files) {
        return LOADED.computeIfAbsent(files, OnnxModel::load);
    }

    private static OnnxModel load(ModelFiles files) {
        try {
            return new OnnxModel(files);
        } catch (IOException e) {
            throw Inference.unavailable(files.name(), String.valueOf(e.getMessage()), e);
        } catch (VaultException named) {
            throw named;
        } catch (OrtException | RuntimeException e) {
            throw Inference.unavailable(files.name(), "it is damaged, or is not a text embedding model", e);
        }
    }

    @Override
    public ModelInfo info() {
        return info;
    }

    @Override
    public Tokens tokenize(String text, int limit) {
        return tokenizer.tokenize(text, limit);
    }

    /** One unpadded text: the model is quantised dynamically, so a batch would change its vectors. */
    @Override
    public float[] embed(int[] pieces) {
        try {
            return infer(pieces);
        } catch (OrtException e) {
            throw new VaultException(VaultException.Reason.OFFLINE, "The embedding model " + info.id() + " failed.", e);
        }
    }

    private float[] infer(int[] pieces) throws OrtException {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        try {
            for (String name : session.getInputNames()) {
                long[] values = input(name, pieces);
                long[] shape = {1, values.length};
                inputs.put(name, OnnxTensor.createTensor(environment, LongBuffer.wrap(values), shape));
            }
            try (OrtSession.Result result = session.run(inputs)) {
                return pool((OnnxTensor) result.get(0));
            }
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    private long[] input(String name, int[] pieces) {
        long[] values = new long[pieces.length + 2];
        if (name.equals("attention_mask")) {
            Arrays.fill(values, 1);
        } else if (name.equals("input_ids")) {
            values[0] = tokenizer.marker("[CLS]");
            for (int i = 0; i < pieces.length; i++) {
                values[i + 1] = pieces[i];
            }
            values[values.length - 1] = tokenizer.marker("[SEP]");
        }
        return values;
    }

    private float[] pool(OnnxTensor output) {
        long[] shape = output.getInfo().getShape();
        float[] sum = new float[(int) shape[shape.length - 1]];
        float[] token = new float[sum.length];
        FloatBuffer values = output.getFloatBuffer();
        do {
            values.get(token);
            for (int i = 0; i < sum.length; i++) {
                sum[i] += token[i];
            }
        } while (values.hasRemaining() && !firstToken);
        return Vectors.normalize(sum);
    }
}
