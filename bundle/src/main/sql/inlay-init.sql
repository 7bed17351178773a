-- Makes a connection ready for Inlay: beeline -i inlay-init.sql
-- The jar's path is the server's. On a cluster, change it to where you put the jar.
ADD JAR ${inlay.jar.path};

-- The server's own hooks stay. Inlay's comes first, since Hive 3 cannot take a leading comma.
-- If there are none, Hive leaves the variable as it is, and Hadoop then finds this empty setting.
SET hiveconf:hiveconf:hive.semantic.analyzer.hook=;
SET hive.semantic.analyzer.hook=dev.inlay.hive.InlayHook,${hiveconf:hive.semantic.analyzer.hook};

CREATE TEMPORARY FUNCTION partition_values AS 'dev.inlay.udf.PartitionValues';
CREATE TEMPORARY FUNCTION partition_value AS 'dev.inlay.udf.PartitionValue';
CREATE TEMPORARY FUNCTION table_root AS 'dev.inlay.udf.TableRoot';
CREATE TEMPORARY FUNCTION array_sum AS 'dev.inlay.udf.ArraySum';
CREATE TEMPORARY FUNCTION array_avg AS 'dev.inlay.udf.ArrayAvg';
CREATE TEMPORARY FUNCTION array_transform AS 'dev.inlay.udf.ArrayTransform';
CREATE TEMPORARY FUNCTION array_filter AS 'dev.inlay.udf.ArrayFilter';
CREATE TEMPORARY FUNCTION array_exists AS 'dev.inlay.udf.ArrayExists';
CREATE TEMPORARY FUNCTION map_from_entries AS 'dev.inlay.udf.MapFromEntries';
CREATE TEMPORARY FUNCTION flatten AS 'dev.inlay.udf.Flatten';
