<PAMDataset>
  <PAMRasterBand band="1">
    <Metadata>
      <MDI key="STATISTICS_MAXIMUM">1185</MDI>
      <MDI key="STATISTICS_MEAN">592.40292824075</MDI>
      <MDI key="STATISTICS_MINIMUM">167</MDI>
      <MDI key="STATISTICS_STDDEV">215.10986345319</MDI>
      <MDI key="STATISTICS_VALID_PERCENT">100</MDI>
    </Metadata>
  </PAMRasterBand>
</PAMDataset>
